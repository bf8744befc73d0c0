"""Chips and sparks."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from engine.money import DOLLAR, Cents
from firmware.art.sheet import load_sheet
from firmware.draw.layout import Box
from firmware.draw.scene import Element, to_mode

_CHIP_HEIGHT = 3
_SPARK_LIFE = (0, 1, 2, 2, 1, 0)


@lru_cache(maxsize=32)
def sprite(name: str, mode: str) -> Image.Image:
    return to_mode(load_sheet("sprites")[name], mode)


def chip_stacks(bet: Cents, box: Box, mode: str) -> Iterator[Element]:
    """More chips for a larger bet, though not in proportion, until the box is full."""
    top = sprite("chip-top", mode)
    pitch, tallest = top.width + 1, (box.h - top.height + 1) // _CHIP_HEIGHT
    chips = min(round((bet / DOLLAR) ** 0.4), tallest * (box.w // pitch))
    stacks = [min(tallest, chips - start) for start in range(0, chips, tallest)]
    left = box.x + (box.w - pitch * len(stacks) + 1) // 2
    for column, count in enumerate(stacks):
        x = left + column * pitch
        for level in range(count):
            name = f"chip-{(level + column) % 2}"
            y = box.bottom - sprite(name, mode).height - _CHIP_HEIGHT * level
            yield Element(sprite(name, mode), x, y, _solid(name), group=box)
        yield Element(top, x, y - top.height + 1, _solid("chip-top"), group=box)


@lru_cache(maxsize=8)
def _solid(name: str) -> Image.Image:
    return load_sheet("sprites")[name].point(lambda level: 255 * (level > 0))


def sparks(box: Box, step: int, count: int, mode: str) -> Iterator[Element]:
    """Stars that swell and fade, each time in a new place."""
    for spark in range(count):
        life, age = divmod(step + spark, len(_SPARK_LIFE))
        image = sprite(f"spark-{_SPARK_LIFE[age]}", mode)
        x = box.x + (spark * 37 + life * 53) % (box.w - image.width + 1)
        y = box.y + (spark * 11 + life * 7) % (box.h - image.height + 1)
        yield Element(image, x, y, image, group=box)
