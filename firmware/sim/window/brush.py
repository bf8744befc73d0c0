"""Paints smooth shapes and crisp pixel lettering, in the geometry's units."""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw, ImageFilter

from firmware.art.fonts import MEDIUM
from firmware.sim.window.geometry import Bounds, Point

Paint = str | tuple[str, str]
"""A colour, or a gradient from top to bottom."""

# Pillow does not smooth edges, so shapes are drawn large and shrunk.
_OVERSAMPLING = 3


class Brush:
    def __init__(
        self,
        image: Image.Image,
        unit: float,
        origin: tuple[int, int] = (0, 0),
    ) -> None:
        """`origin` is the pixel of the whole cabinet at which `image` begins."""
        self.image = image
        self._unit = unit
        self._origin = origin

    def box(self, box: Bounds, paint: Paint, radius: float = 0, blur: float = 0) -> None:
        radius *= self._unit * _OVERSAMPLING
        self._shape(
            [box[:2], box[2:]],
            lambda draw, points: draw.rounded_rectangle(points, radius, fill=255),
            paint,
            blur,
        )

    def disc(self, centre: Point, radius: float, paint: Paint, blur: float = 0) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), paint, blur)

    def oval(self, box: Bounds, paint: Paint, blur: float = 0) -> None:
        self._shape([box[:2], box[2:]], lambda draw, points: draw.ellipse(points, 255), paint, blur)

    def polygon(self, corners: Sequence[Point], paint: Paint) -> None:
        self._shape(corners, lambda draw, points: draw.polygon(points, 255), paint, 0)

    def text(self, centre: Point, text: str, dot: float, paint: Paint, bold: bool = False) -> None:
        """`dot` is the size of the font's pixels, rounded to whole screen pixels."""
        scale = max(1, round(dot * self._unit))
        mask = self._bold(text) if bold else MEDIUM.render(text)
        mask = mask.resize((mask.width * scale, mask.height * scale), Image.Resampling.NEAREST)
        x, y = self._pixel(centre)
        self._fill(mask, (round(x - mask.width / 2), round(y - mask.height / 2)), paint)

    def _bold(self, text: str) -> Image.Image:
        """Each letter struck twice, a pixel apart."""
        letters = [MEDIUM.render(letter) for letter in text]
        mask = Image.new("L", (sum(letter.width + 2 for letter in letters) - 1, letters[0].height))
        x = 0
        for letter in letters:
            mask.paste(255, (x, 0), letter)
            mask.paste(255, (x + 1, 0), letter)
            x += letter.width + 2
        return mask

    def _pixel(self, point: Point) -> Point:
        return point[0] * self._unit - self._origin[0], point[1] * self._unit - self._origin[1]

    def _shape(
        self,
        corners: Sequence[Point],
        trace: Callable[[ImageDraw.ImageDraw, list[Point]], None],
        paint: Paint,
        blur: float,
    ) -> None:
        points = [self._pixel(corner) for corner in corners]
        xs, ys = zip(*points, strict=True)
        margin = 1 + math.ceil(3 * blur * self._unit)
        left, top = int(min(xs)) - margin, int(min(ys)) - margin
        width, height = int(max(xs)) + margin + 1 - left, int(max(ys)) + margin + 1 - top
        mask = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        large = [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in points]
        trace(ImageDraw.Draw(mask), large)
        mask = mask.reduce(_OVERSAMPLING)
        if blur:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * self._unit))
        self._fill(mask, (left, top), paint)

    def _fill(self, mask: Image.Image, corner: tuple[int, int], paint: Paint) -> None:
        if isinstance(paint, str):
            colour = Image.new("RGBA", mask.size, paint)
        else:
            top, bottom = (Image.new("RGBA", (1, 256), end) for end in paint)
            ramp = Image.linear_gradient("L").crop((0, 0, 1, 256))
            colour = Image.composite(bottom, top, ramp).resize(mask.size, Image.Resampling.NEAREST)
        opacity = Image.composite(colour.getchannel("A"), Image.new("L", mask.size), mask)
        self.image.paste(colour.convert("RGB"), corner, opacity)
