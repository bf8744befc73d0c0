"""Where things go on each of the two panels."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware.art.fonts import MEDIUM, TINY, Font


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def cut(self, *, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def row(self, top: int, height: int) -> "Box":
        return Box(self.x, self.y + top, self.w, height)

    def column(self, left: int, width: int) -> "Box":
        return Box(self.x + left, self.y, width, self.h)


@dataclass(frozen=True, eq=False)
class Layout:
    size: tuple[int, int]
    mode: str
    dealer: Box
    player: Box
    bankroll: Box
    bet: Box
    side_note: Box | None
    """For insurance and a split round's net. Without it they go beside the player's cards."""
    line: Box
    line_fonts: tuple[Font, ...]
    gains: Box
    """The row above the keys that a hint takes from the cards."""
    keys: tuple[Box, ...]
    key_font: Font
    header: Box
    body: Box
    page_columns: int

    @property
    def grey(self) -> bool:
        return self.mode == "L"

    @property
    def wide(self) -> bool:
        return self.page_columns > 1

    @property
    def page_rows(self) -> int:
        return ROWS_IN_A_COLUMN * self.page_columns


ROWS_IN_A_COLUMN = 5

NARROW = Layout(
    size=(128, 64),
    mode="1",
    dealer=Box(0, 0, 79, 23),
    player=Box(0, 32, 128, 24),
    bankroll=Box(80, 1, 48, 7),
    bet=Box(80, 11, 48, 5),
    side_note=Box(80, 18, 48, 5),
    line=Box(0, 25, 128, 5),
    line_fonts=(TINY,),
    gains=Box(0, 51, 128, 5),
    keys=tuple(
        Box(x, 57, w, 7) for x, w in ((0, 16), (18, 19), (39, 17), (58, 22), (82, 25), (109, 19))
    ),
    key_font=TINY,
    header=Box(0, 1, 128, 7),
    body=Box(0, 11, 128, 45),
    page_columns=1,
)

WIDE = Layout(
    size=(256, 64),
    mode="L",
    dealer=Box(0, 11, 98, 42),
    player=Box(102, 11, 154, 42),
    bankroll=Box(0, 1, 68, 7),
    bet=Box(194, 1, 62, 7),
    side_note=None,
    line=Box(71, 1, 120, 7),
    line_fonts=(MEDIUM, TINY),
    gains=Box(0, 47, 256, 7),
    keys=tuple(Box(43 * place, 55, 41, 9) for place in range(6)),
    key_font=MEDIUM,
    header=Box(0, 1, 256, 7),
    body=Box(0, 10, 256, 45),
    page_columns=2,
)


def layout_for(size: tuple[int, int], mode: str) -> Layout:
    return {(layout.size, layout.mode): layout for layout in (NARROW, WIDE)}[size, mode]
