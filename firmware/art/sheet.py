"""Reads a sheet of text-art.

A sheet is blocks with blank lines between them. A block's first line is `=` and the names of
the pictures that stand side by side below it. `.` is no ink, `#` is full ink, and a hex digit is
a grey, which a mono panel shows from `8` up. Lines that start with `;` are comments.
"""

from functools import cache
from pathlib import Path

from PIL import Image

_LEVELS = bytes.maketrans(b".123456789abcde#", bytes(range(0, 256, 17)))


@cache
def load_sheet(name: str) -> dict[str, Image.Image]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    pictures = {}
    for block in text.split("\n\n"):
        lines = [line.split() for line in block.splitlines() if not line.startswith(";")]
        if lines:
            (_, *names), *rows = lines
            for label, *cells in zip(names, *rows, strict=True):
                pixels = "".join(cells).encode().translate(_LEVELS)
                pictures[label] = Image.frombytes("L", (len(cells[0]), len(cells)), pixels)
    return pictures
