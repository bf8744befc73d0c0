"""The saved state: everything that must agree, in one piece.

Changing what this file accepts changes the save format. Add fields with defaults; for anything
else raise FORMAT and migrate.
"""

import re
from itertools import pairwise
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from engine.game import Count, Funds, Game
from engine.round import Outcome, Round, hand_of
from engine.shoe import Shoe
from firmware.config.contradictions import contradictions
from firmware.config.schema import Config
from firmware.config.settings import SETTINGS
from firmware.save.table_check import check_table, could_be_dealt
from hal.board import Button

FORMAT = 2
SLOTS = 12
TOP_SCORES = 10
LOGGED_ROUNDS = 10
# Nothing pays better than 2:1, which returns three times the stake.
_MOST_PAID = 3

Initials = Annotated[str, Meta(pattern=r"\A[A-Z0-9-]{2,3}\Z")]
Cards = Annotated[str, Meta(pattern=r"\A([A2-9TJQK][SHDC]( |\Z)){2,22}\Z")]


class Owner(Struct):
    initials: Initials
    code: Annotated[tuple[Button, ...], Meta(max_length=8)]
    """Empty if anyone may load the game."""

    @property
    def is_named(self) -> bool:
        """Players choose letters. A game that was just left gets a label such as P1."""
        return self.initials.isalpha()


class LeftRound(Struct):
    """A round that was left unfinished, and the cards that were to come."""

    round: Round
    shoe: str
    """Run together, as twelve lists of eight decks would treble the size of a save."""

    @classmethod
    def pack(cls, round: Round, shoe: Shoe) -> Self:
        return cls(round, "".join(shoe.cards))

    def unpack(self) -> tuple[Round, Shoe]:
        return self.round, Shoe(self.round.rules.decks, re.findall("..", self.shoe))


class Parked(Owner, omit_defaults=True):
    game: Game
    left: LeftRound | None = None


class Score(Struct):
    initials: Initials
    bankroll: Funds


class Meters(Struct):
    rounds: Count = 0
    wagered: Funds = 0
    paid: Funds = 0


class LoggedHand(Struct, array_like=True):
    cards: Cards
    bet: Funds
    outcome: Outcome | None


class LoggedRound(Struct):
    number: Count
    before: Funds
    after: Funds
    insurance: Funds
    dealer: Cards
    hands: Annotated[list[LoggedHand], Meta(min_length=1, max_length=8)]


class Snapshot(Struct):
    game: Game
    shoe: Shoe
    round: Round | None
    parked: list[Parked]
    """In the order in which they were put away."""
    scores: Annotated[list[Score], Meta(max_length=TOP_SCORES)]
    meters: Meters
    log: Annotated[list[LoggedRound], Meta(max_length=LOGGED_ROUNDS)]
    """Oldest first."""
    settings: Any
    """The last good config. Untyped, so that a change of schema can never cost anyone a game."""
    owner: Owner | None = None
    """Of the game at the table, if it came out of a slot."""

    @property
    def slots(self) -> list[Parked]:
        """The games put away, and a named one that is being played."""
        owner = self.owner
        playing = (
            [Parked(owner.initials, owner.code, self.game)] if owner and owner.is_named else []
        )
        return playing + self.parked

    @property
    def last_good_config(self) -> Config | None:
        try:
            config = msgspec.convert(self.settings, Config)
        except msgspec.ValidationError:
            return None
        values = {name: setting.value_in(config) for name, setting in SETTINGS.items()}
        return None if list(contradictions(values, dict.fromkeys(values, 0))) else config


def encode(snapshot: Snapshot) -> bytes:
    return msgspec.json.encode(snapshot)


def decode(text: bytes) -> Snapshot:
    """Raises ValueError for an impossible snapshot, which is then handled as damage."""
    snapshot = msgspec.json.decode(text, type=Snapshot)
    check_table(snapshot.game, snapshot.shoe, snapshot.round)
    for parked in snapshot.parked:
        if parked.left:
            round, shoe = parked.left.unpack()
            check_table(parked.game, shoe, round)
    if not _books_agree(snapshot):
        raise ValueError("the books are impossible")
    return snapshot


def _books_agree(snapshot: Snapshot) -> bool:
    parked, meters = snapshot.parked, snapshot.meters
    games = [snapshot.game, *(slot.game for slot in parked)]
    names = [owner.initials for owner in (*parked, snapshot.owner) if owner]
    return (
        all(game.right_decisions <= game.decisions for game in games)
        and len(set(names)) == len(names)
        and all(high.bankroll >= low.bankroll for high, low in pairwise(snapshot.scores))
        and meters.paid <= _MOST_PAID * meters.wagered
        and all(map(_adds_up, snapshot.log))
    )


def _adds_up(logged: LoggedRound) -> bool:
    hands = [hand_of(hand.cards.split(), hand.bet) for hand in logged.hands]
    wagered = logged.insurance + sum(hand.bet for hand in hands)
    return (
        could_be_dealt(hand_of(logged.dealer.split()), hands, logged.insurance)
        and all(hand.outcome for hand in logged.hands)
        and 0 <= logged.after - logged.before + wagered <= _MOST_PAID * wagered
    )
