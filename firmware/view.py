"""What a screen asks to have drawn: plain values, so equal views need no new frame."""

from typing import ClassVar

from msgspec import Struct

from engine.money import Cents
from engine.rules import Action
from firmware.animation.playback import Motion
from firmware.animation.seen import SeenTable
from hal.board import Button

Row = tuple[str, str]
"""A label and its value."""

BUTTON_FOR = {
    Action.DEAL: Button.HIT,
    Action.HIT: Button.HIT,
    Action.STAND: Button.STAND,
    Action.DECLINE: Button.STAND,
    Action.DOUBLE: Button.DOUBLE,
    Action.INSURE: Button.DOUBLE,
    Action.SPLIT: Button.SPLIT,
    Action.SURRENDER: Button.DOWN,
}
"""Surrender is in the list that DOWN opens."""


class Picture(Struct, frozen=True):
    """All of the panel above the strip."""


class Choices(Struct, frozen=True):
    items: tuple[str, ...]
    selected: int


class Amount(Struct, frozen=True):
    cents: Cents


class Hint(Struct, frozen=True):
    best: Action
    gains: tuple[tuple[Action, float], ...]


class TableView(Picture, frozen=True):
    seen: SeenTable
    bet: Cents
    line: str = ""
    extra: Choices | Amount | Hint | None = None
    motion: Motion | None = None


class BetView(Picture, frozen=True):
    bankroll: Cents
    bet: Cents
    line: str
    notice: str
    name: str


class ListView(Picture, frozen=True):
    title: str
    choices: Choices


class RowsView(Picture, frozen=True):
    title: str
    corner: str
    rows: tuple[Row, ...]


class TextView(Picture, frozen=True):
    title: str
    corner: str
    text: str


class RecordView(Picture, frozen=True):
    title: str
    bankroll: Cents
    rows: tuple[Row, ...]


class EntryView(Picture, frozen=True):
    """Initials or a button code, one place at a time."""

    title: str
    prompt: str
    letters: str
    cursor: int


class TitleView(Picture, frozen=True):
    twinkle: int


class PatternView(Picture, frozen=True):
    number: int


class Invitation(Struct, frozen=True):
    """The strip in attract mode, where every button does the same. It moves from page to page."""

    page: int
    text: ClassVar[str] = "PRESS ANY BUTTON"


Strip = tuple[str, ...] | Invitation
"""A label for each button, empty where it is not live."""


class View(Struct, frozen=True):
    picture: Picture
    strip: Strip
    ignored: Button | None = None
    """Its key is marked, to show that the press was noticed and did nothing."""
