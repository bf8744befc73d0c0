"""The saved state: everything that must agree, in one piece.

Changing what this file accepts changes the save format. Add fields with defaults; for anything
else raise FORMAT and migrate.
"""

from collections import Counter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.cards import DECK, POINTS
from engine.game import Count, Funds, Game
from engine.money import DOLLAR
from engine.round import Outcome, Phase, Round, hand_of
from engine.rules import INFINITE
from engine.shoe import Shoe
from firmware.config.schema import Config
from hal.board import Button

FORMAT = 1
SLOTS = 12
TOP_SCORES = 10
LOGGED_ROUNDS = 10

Initials = Annotated[str, Meta(pattern=r"\A[A-Z0-9-]{2,3}\Z")]
Cards = Annotated[str, Meta(pattern=r"\A([A2-9TJQK][SHDC] ?){2,22}\Z")]


class Parked(Struct):
    initials: Initials
    code: Annotated[tuple[Button, ...], Meta(max_length=8)]
    """Empty if anyone may load it."""
    game: Game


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
    parked: Annotated[list[Parked], Meta(max_length=SLOTS)]
    scores: Annotated[list[Score], Meta(max_length=TOP_SCORES)]
    meters: Meters
    log: Annotated[list[LoggedRound], Meta(max_length=LOGGED_ROUNDS)]
    """Oldest first."""
    settings: Any
    """The last good config. Untyped, so that a change of schema can never cost anyone a game."""

    @property
    def last_good_config(self) -> Config | None:
        try:
            return msgspec.convert(self.settings, Config)
        except msgspec.ValidationError:
            return None


def encode(snapshot: Snapshot) -> bytes:
    return msgspec.json.encode(snapshot)


def decode(text: bytes) -> Snapshot:
    """Raises ValueError for anything that play could not have produced."""
    snapshot = msgspec.json.decode(text, type=Snapshot)
    shoe, round = snapshot.shoe, snapshot.round
    cards = Counter(shoe.cards + (round.cards if round else []))
    if not cards.keys() <= set(DECK):
        raise ValueError("there is no such card")
    if shoe.decks != INFINITE and max(cards.values(), default=0) > shoe.decks:
        raise ValueError("a card is there too often")
    if round and not _is_playable(round):
        raise ValueError("the round is impossible")
    return snapshot


def _is_playable(round: Round) -> bool:
    hands, in_play = round.hands, round.phase is not Phase.BETTING
    for hand in (round.dealer, *hands):
        counted = hand_of(hand.cards)
        if (hand.total, hand.soft) != (counted.total, counted.soft) or len(hand.cards) < 2:
            return False
        if hand.total - POINTS[hand.cards[-1]] > 20:
            return False
    return (
        0 <= round.active < len(hands) <= round.rules.max_splits + 1
        and all(hand.bet and hand.bet % DOLLAR == 0 for hand in hands)
        and all((hand.outcome is None) == in_play for hand in hands)
        and not (in_play and (len(round.dealer.cards) > 2 or hands[round.active].total > 21))
    )
