"""The control panel at full size, to print and drill through. Lengths are in millimetres."""

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from firmware.art.fonts import LOGO, MEDIUM
from hal.board import Button

DOTS_PER_MM = 20
PAGE = 279, 210
"""Fits on A4 and on US Letter alike."""
PLATE = 252, 150
PITCH = 39
HOLES = 30, 24
WINDOW_MARGIN = 1
RULER = 100

LEGENDS = {
    Button.UP: ("BET+", "HINT"),
    Button.DOWN: ("BET-", "MORE"),
    Button.HIT: ("HIT", "DEAL", "OK"),
    Button.STAND: ("STAND", "NO", "BACK"),
    Button.DOUBLE: ("DOUBLE", "YES", "INSURE", "COUNT"),
    Button.SPLIT: ("SPLIT", "MENU"),
}
ARROWS = {Button.UP: "▲ ", Button.DOWN: "▼ "}


class Module(NamedTuple):
    name: str
    inches: float
    pixels: tuple[int, int]

    @property
    def window(self):
        per_pixel = 25.4 * self.inches / math.hypot(*self.pixels)
        return tuple(round(side * per_pixel) + 2 * WINDOW_MARGIN for side in self.pixels)


MODULES = Module("SSD1309", 2.42, (128, 64)), Module("SSD1322", 3.12, (256, 64))


def dots(*lengths):
    return tuple(round(length * DOTS_PER_MM) for length in lengths)


class Drawing:
    def __init__(self):
        self.image = Image.new("1", dots(*PAGE), 1)
        self._draw = ImageDraw.Draw(self.image)

    def line(self, *ends):
        self._draw.line(dots(*ends), 0, width=4)

    def cross(self, x, y):
        self.line(x - 4, y, x + 4, y)
        self.line(x, y - 4, x, y + 4)

    def box(self, x, y, size, radius=0):
        corners = dots(x - size[0] / 2, y - size[1] / 2, x + size[0] / 2, y + size[1] / 2)
        self._draw.rounded_rectangle(corners, *dots(radius), outline=0, width=6)

    def circle(self, x, y, diameter, dashed=False):
        corners = dots(x - diameter / 2, y - diameter / 2, x + diameter / 2, y + diameter / 2)
        for start in range(0, 360, 15):
            self._draw.arc(corners, start, start + (8 if dashed else 15), 0, width=6)

    def text(self, x, y, words, font, height):
        """Centred on that point, in the cabinet's own letters."""
        mask, scale = font.render(words), round(height * DOTS_PER_MM / font.height)
        mask = mask.resize((mask.width * scale, mask.height * scale), Image.Resampling.NEAREST)
        left, top = dots(x, y)
        corner = left - mask.width // 2, top - mask.height // 2
        self.image.paste(0, corner, mask.point(lambda level: 255 * (level > 100)))


def draw_page(module):
    page, middle, top = Drawing(), PAGE[0] / 2, 12
    page.box(middle, top + PLATE[1] / 2, PLATE, radius=6)
    page.text(middle, top + 19, "BLACKJACK", LOGO, 14)

    page.box(middle, top + 52, module.window)
    page.cross(middle, top + 52)
    page.text(middle, top + 58.5, "CUT OUT {} X {}".format(*module.window), MEDIUM, 2)

    for place, (button, (name, *other_jobs)) in enumerate(LEGENDS.items()):
        x, y = middle + (place - 2.5) * PITCH, top + 96
        page.circle(x, y, HOLES[0])
        page.circle(x, y, HOLES[1], dashed=True)
        page.cross(x, y)
        page.text(x, y + 24, ARROWS.get(button, "") + name, MEDIUM, 5.6)
        for row, job in enumerate(other_jobs):
            page.text(x, y + 32 + 6 * row, job, MEDIUM, 3.5)

    left, y = middle - RULER / 2, top + PLATE[1] + 11
    page.line(left, y, left + RULER, y)
    for mark in range(0, RULER + 1, 10):
        page.line(left + mark, y - (2 if mark % 50 else 4), left + mark, y)
    notes = (
        f"PRINT AT 100%, NOT FIT TO PAGE. THE RULER MUST MEASURE {RULER} MM.",
        f'PLATE {PLATE[0]} X {PLATE[1]} MM. WINDOW FOR A {module.inches}" {module.name}: '
        "CHECK IT AGAINST YOUR MODULE'S LIT AREA BEFORE CUTTING.",
        f"HOLES {PITCH} MM APART: {HOLES[0]} MM (SOLID) OR {HOLES[1]} MM (DASHED), "
        "OR WHAT YOUR BUTTONS NEED.",
    )
    for row, note in enumerate(notes):
        page.text(middle, y + 7 + 6 * row, note, MEDIUM, 2.5)
    return page.image


def draw_control_panel(folder):
    first, *others = map(draw_page, MODULES)
    first.save(
        folder / "control-panel.pdf",
        save_all=True,
        append_images=others,
        resolution=25.4 * DOTS_PER_MM,
        # Undated, so that the file changes only when the drawing does.
        creationDate=None,
        modDate=None,
    )
    first.convert("L").reduce(6).save(folder / "control-panel.png", optimize=True)
