from itertools import combinations

from firmware.draw.layout import Box


def inked_box(element):
    """A card's dark edge, for one, is allowed to lie against a neighbour."""
    left, top, right, bottom = element.image.getbbox() or (0, 0, 0, 0)
    return Box(element.x + left, element.y + top, right - left, bottom - top)


def faults_in(elements, layout):
    """Whatever is off the panel, and whatever lies over something from another group."""
    width, height = layout.size
    boxes = [(inked_box(element), element.group) for element in elements]
    boxes = [(box, group) for box, group in boxes if box.w]
    off = [box for box, _ in boxes if min(box) < 0 or box.right > width or box.bottom > height]
    return off + [
        (a, b)
        for (a, group_a), (b, group_b) in combinations(boxes, 2)
        if a.overlaps(b)
        if group_a is None or group_a != group_b
    ]
