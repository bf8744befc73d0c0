"""The shoe's gauge, which gives way to the cut card when a shuffle comes next."""

from functools import lru_cache

from PIL import Image

from firmware.animation.seen import SeenShoe
from firmware.art.fonts import TINY
from firmware.draw.layout import Box
from firmware.draw.scene import BRIGHT, DIM, PLAIN, Scene, plate, to_mode


def draw_shoe(scene: Scene, shoe: SeenShoe, box: Box) -> None:
    if shoe.shuffle_next:
        scene.put(_cut_card(box.w, box.h, scene.layout.mode), box.x, box.y)
    elif shoe.size:
        # The gauge is empty at the cut card, since the cards behind it are seldom dealt.
        share = max(0, shoe.left - shoe.cut_at) / max(1, shoe.size - shoe.cut_at)
        edges = round(share * (box.h - 1) / 2 + 0.49)
        scene.put(_gauge(box.w, box.h, edges, scene.layout.mode), box.x, box.y)


@lru_cache(maxsize=32)
def _gauge(width: int, height: int, edges: int, mode: str) -> Image.Image:
    """A pile of cards seen from the side, against the shoe's back wall."""
    image = Image.new("L", (width, height))
    image.paste(DIM, (width - 1, 0, width, height))
    image.paste(DIM, (0, height - 1, width, height))
    for edge in range(1, edges + 1):
        y = height - 1 - 2 * edge
        image.paste(PLAIN, (0, y, width - 2, y + 1))
    return to_mode(image, mode)


@lru_cache(maxsize=4)
def _cut_card(width: int, height: int, mode: str) -> Image.Image:
    image, pitch = plate((width, height), BRIGHT, "", TINY, "L").copy(), TINY.height + 2
    for place, letter in enumerate("CUT"):
        mask = TINY.render(letter)
        image.paste(0, ((width - mask.width) // 2, (height - 3 * pitch) // 2 + place * pitch), mask)
    return to_mode(image, mode)
