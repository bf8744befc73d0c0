from itertools import combinations

from firmware.draw.frame import compose
from firmware.draw.layout import Box
from firmware.draw.scene import SHADE, paint
from firmware.view import PatternView

_BRIGHT = [level > SHADE for level in range(256)]


def inked_box(element):
    """A card's dark edge, for one, is allowed to lie against a neighbour."""
    left, top, right, bottom = element.image.getbbox() or (0, 0, 0, 0)
    return Box(element.x + left, element.y + top, right - left, bottom - top)


def faults_in(elements, layout):
    """Whatever a bezel would hide, and whatever lies over something from another group."""
    width, height = layout.size
    boxes = [(inked_box(element), element.group) for element in elements]
    boxes = [(box, group) for box, group in boxes if box.w]
    off = [box for box, _ in boxes if min(box) < 0 or box.right > width or box.bottom > height]
    frame = paint(elements, layout).convert("L")
    frame.paste(0, (1, 1, width - 1, height - 1))
    return (
        off
        + [("on the rim", box) for box in [frame.point(_BRIGHT).getbbox()] if box]
        + [
            (a, b)
            for (a, group_a), (b, group_b) in combinations(boxes, 2)
            if a.overlaps(b)
            if group_a is None or group_a != group_b
        ]
    )


def faults_in_view(view, layout):
    """Moving cards cross each other, and the test patterns are meant to reach the rim."""
    exempt = getattr(view.picture, "motion", None) or isinstance(view.picture, PatternView)
    return [] if exempt else faults_in(compose(view, layout), layout)
