"""From a view to the picture that goes to the panel."""

from PIL import Image

from firmware import view as views
from firmware.draw import front, pages
from firmware.draw.layout import Layout
from firmware.draw.motion import table_elements
from firmware.draw.patterns import panel_patterns
from firmware.draw.scene import Element, Scene, paint
from firmware.draw.strip import strip_element


def draw_frame(view: views.View, layout: Layout) -> Image.Image:
    return paint(compose(view, layout), layout)


def compose(view: views.View, layout: Layout) -> list[Element]:
    picture, scene = view.picture, Scene(layout)
    match picture:
        case views.TableView():
            scene.elements = table_elements(picture, layout)
        case views.BetView():
            front.draw_bet(scene, picture)
        case views.TitleView():
            front.draw_title(scene, picture)
        case views.ListView():
            pages.draw_list(scene, picture)
        case views.RowsView():
            pages.draw_rows(scene, picture)
        case views.TextView():
            pages.draw_text(scene, picture)
        case views.RecordView():
            pages.draw_record(scene, picture)
        case views.EntryView():
            pages.draw_entry(scene, picture)
        case views.PatternView(number):
            return [Element(panel_patterns(layout.size, layout.mode)[number], 0, 0)]
    return [*scene.elements, strip_element(view.strip, view.ignored, layout)]
