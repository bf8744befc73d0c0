"""Chips and sparks."""

from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

from engine.money import DOLLAR, Cents
from firmware.art.sheet import load_sheet
from firmware.draw.layout import Box
from firmware.draw.scene import Element, to_mode

_CHIP_DOLLARS = (1, 10, 100, 1000)
_SPARK_LIFE = (0, 1, 2, 2, 1, 0)


@lru_cache(maxsize=32)
def sprite(name: str, mode: str) -> Image.Image:
    return to_mode(load_sheet("sprites")[name], mode)


def chip_stacks(bet: Cents, box: Box, mode: str) -> Iterator[Element]:
    """A stack for each digit of the bet, dearest first, as many as the box holds."""
    dollars = bet // DOLLAR
    counts = [dollars // value % 10 for value in _CHIP_DOLLARS[:-1]] + [
        dollars // _CHIP_DOLLARS[-1]
    ]
    top = sprite("chip-top", mode)
    pitch = top.width + 2
    stacks = [(kind, count) for kind, count in enumerate(counts) if count][::-1][: box.w // pitch]
    x = box.x + (box.w - pitch * len(stacks) + 2) // 2
    for kind, count in stacks:
        chip, y = sprite(f"chip-{kind}", mode), box.bottom
        for _ in range(min(count, (box.h - top.height) // 3)):
            y -= 3
            yield Element(chip, x, y - chip.height + 3, chip_mask(kind), group=box)
        yield Element(top, x, y - top.height + 1, chip_mask("top"), group=box)
        x += pitch


@lru_cache(maxsize=8)
def chip_mask(kind: int | str) -> Image.Image:
    return load_sheet("sprites")[f"chip-{kind}"].point(lambda level: 255 * (level > 0))


def sparks(box: Box, step: int, count: int, mode: str) -> Iterator[Element]:
    """Stars that swell and fade, each time in a new place."""
    for spark in range(count):
        life, age = divmod(step + spark, len(_SPARK_LIFE))
        image = sprite(f"spark-{_SPARK_LIFE[age]}", mode)
        x = box.x + (spark * 37 + life * 53) % (box.w - image.width + 1)
        y = box.y + (spark * 11 + life * 7) % (box.h - image.height + 1)
        yield Element(image, x, y, image, group=box)
