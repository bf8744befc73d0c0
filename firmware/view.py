"""What a screen asks to have drawn: plain values, so equal views need no new frame."""

from typing import ClassVar

from msgspec import Struct

from engine.money import Cents
from engine.rules import Action
from firmware.beats import Move
from firmware.felt import Felt
from hal.board import Button

Row = tuple[str, str]
"""A label and its value."""


class Value(Struct, frozen=True):
    pass


class Motion(Value, frozen=True):
    move: Move
    before: Felt
    after: Felt
    progress: float
    """From 0 to 1."""


class Choices(Value, frozen=True):
    items: tuple[str, ...]
    selected: int


class Amount(Value, frozen=True):
    cents: Cents


class Hint(Value, frozen=True):
    best: Action
    gains: tuple[tuple[Action, float], ...]


class TableView(Value, frozen=True):
    felt: Felt
    bet: Cents
    line: str = ""
    extra: Choices | Amount | Hint | None = None
    motion: Motion | None = None


class BetView(Value, frozen=True):
    bankroll: Cents
    bet: Cents
    line: str
    notice: str
    name: str


class ListView(Value, frozen=True):
    title: str
    choices: Choices


class RowsView(Value, frozen=True):
    title: str
    corner: str
    rows: tuple[Row, ...]


class TextView(Value, frozen=True):
    title: str
    corner: str
    text: str


class RecordView(Value, frozen=True):
    title: str
    bankroll: Cents
    rows: tuple[Row, ...]


class EntryView(Value, frozen=True):
    """Initials or a button code, one place at a time."""

    title: str
    prompt: str
    letters: str
    cursor: int


class TitleView(Value, frozen=True):
    twinkle: int


class PatternView(Value, frozen=True):
    number: int


Picture = (
    TableView
    | BetView
    | ListView
    | RowsView
    | TextView
    | RecordView
    | EntryView
    | TitleView
    | PatternView
)


class Invitation(Value, frozen=True):
    """The strip in attract mode, where every button does the same. It moves from page to page."""

    page: int
    text: ClassVar[str] = "PRESS ANY BUTTON"


Strip = tuple[str, ...] | Invitation
"""A label for each button, empty where it is not live."""


class View(Value, frozen=True):
    picture: Picture
    strip: Strip
    ignored: Button | None = None
    """Its key is marked, to show that the press was noticed and did nothing."""
