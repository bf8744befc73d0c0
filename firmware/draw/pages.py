"""Lists and pages of text: the menu and all that it leads to."""

from collections.abc import Sequence

from firmware.art.fonts import BIG, MEDIUM, TINY, Font
from firmware.draw.figures import money_forms
from firmware.draw.layout import ROWS_IN_A_COLUMN, Box
from firmware.draw.scene import BRIGHT, DIM, FONTS, PLAIN, SHADE, Align, Scene
from firmware.view import EntryView, ListView, RecordView, Row, RowsView, TextView

_ROW = 9
_GUTTER = 10


def draw_list(scene: Scene, view: ListView) -> None:
    items, selected, per_page = view.choices.items, view.choices.selected, scene.layout.page_rows
    page, pages = selected // per_page, -(-len(items) // per_page)
    _header(scene, view.title, f"{page + 1}/{pages}" if pages > 1 else "")
    first = page * per_page
    for place, (item, cell) in enumerate(zip(items[first:], _cells(scene), strict=False), first):
        if place == selected:
            scene.text("▶", cell, (MEDIUM,))
        label = item.replace("(locked)", "🔒")
        scene.text(label, cell.cut(left=8), ink=BRIGHT if place == selected else DIM)


def draw_rows(scene: Scene, view: RowsView) -> None:
    _header(scene, view.title, view.corner)
    _labelled(scene, view.rows, _cells(scene))


def draw_text(scene: Scene, view: TextView) -> None:
    _header(scene, view.title, view.corner)
    paragraph(scene, view.text, scene.layout.body)


def draw_record(scene: Scene, view: RecordView) -> None:
    layout = scene.layout
    top = Box(0, 1, layout.size[0], BIG.height)
    taken = scene.text(view.title, top, (BIG,))
    scene.text(money_forms(view.bankroll), top.cut(left=taken + 5), (BIG, *FONTS), Align.RIGHT)
    scene.fill(top.row(14, 1), SHADE)
    left_width = layout.size[0] * 3 // 8
    gutter = 17 if layout.wide else 7
    columns = top.column(0, left_width), top.cut(left=left_width + gutter)
    scene.fill(Box(left_width + gutter // 2, 19, 1, 34), SHADE)
    _labelled(scene, view.rows, [box.row(18 + _ROW * n, 7) for box in columns for n in range(4)])


def draw_entry(scene: Scene, view: EntryView) -> None:
    _header(scene, view.title, "")
    body, pitch = scene.layout.body, 15
    scene.text(view.prompt, body.row(3, 7), scene.layout.line_fonts, Align.CENTRE, PLAIN)
    left = (body.w - pitch * len(view.letters) + 2) // 2
    for place, letter in enumerate(view.letters):
        cell = Box(left + pitch * place, body.y + 17, pitch - 2, 17)
        text, font = (letter, MEDIUM) if letter == "*" else (letter.strip(), BIG)
        scene.plate(cell, BRIGHT if place == view.cursor else 0, text, font)
        scene.fill(cell.row(19, 1), DIM)


def paragraph(scene: Scene, text: str, box: Box) -> None:
    """In the larger font if the box holds it. Callers keep their text to what TINY can fit."""
    for font in FONTS:
        lines = [line for part in text.split("\n") for line in font.wrap(part, box.w)]
        pitch = font.height + 2
        if pitch * len(lines) - 1 <= box.h:
            break
    if (pitch + 1) * len(lines) <= box.h:
        pitch += 1
    top = (box.h - pitch * (len(lines) - 1) - font.height) // 2
    for place, line in enumerate(lines):
        scene.text(line, box.row(top + pitch * place, font.height), (font,), Align.CENTRE, PLAIN)


def _header(scene: Scene, title: str, corner: str) -> None:
    box = scene.layout.header.cut(top=-1, bottom=1)
    taken = scene.text(corner, box, (TINY,), Align.RIGHT, DIM)
    scene.text(title, box.cut(right=taken + 3))
    scene.fill(box.row(8, 1), SHADE)


def _cells(scene: Scene) -> list[Box]:
    body, columns = scene.layout.body, scene.layout.page_columns
    pitch = (body.w + _GUTTER) // columns
    return [
        Box(pitch * column, body.y + 1 + _ROW * row, pitch - _GUTTER, 7)
        for column in range(columns)
        for row in range(ROWS_IN_A_COLUMN)
    ]


def _labelled(scene: Scene, rows: Sequence[Row], cells: Sequence[Box]) -> None:
    """Labels on the left and values on the right, all in one font."""
    placed = list(zip(rows, cells, strict=False))

    def holds(font: Font) -> bool:
        return all(font.width(f"{label} {value}") <= cell.w for (label, value), cell in placed)

    font = MEDIUM if holds(MEDIUM) else TINY
    for (label, value), cell in placed:
        taken = scene.text(label, cell, (font,), ink=DIM)
        scene.text(value, cell.cut(left=taken + 2), (font,), Align.RIGHT)
