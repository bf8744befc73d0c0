"""A decision as the player sees it: all that the coach is told, and so all that it can use."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from engine.cards import ACE, POINTS, TEN, Card
from engine.money import Cents
from engine.rules import INFINITE, Action, Rules
from engine.table import Table

Counts = tuple[int, ...]
"""How many aces, twos... nines and ten-values."""


class Position(Struct, frozen=True):
    rules: Rules
    hand: tuple[int, ...]
    """Points in dealing order, an ace as 1."""
    upcard: int
    unseen: Counts
    """The shoe and the hole card together. Unused with an infinite deck."""
    discards: Counts
    """What would be shuffled if the shoe ran out."""
    legal: tuple[Action, ...]
    splits: int
    bet: Cents
    bankroll: Cents


def count_points(cards: Iterable[Card]) -> Counts:
    counts = Counter(POINTS[card] for card in cards)
    return tuple(counts[points] for points in range(ACE, TEN + 1))


def position_of(table: Table) -> Position:
    """The decision that the table is waiting for, in a hand or at the insurance prompt."""
    round, shoe = table.round, table.shoe
    if round is None:
        raise ValueError("no round has been dealt")
    hand = round.hands[round.active]
    upcard, hole = round.dealer.cards
    return Position(
        rules=round.rules,
        hand=tuple(POINTS[card] for card in hand.cards),
        upcard=POINTS[upcard],
        unseen=count_points([] if shoe.decks == INFINITE else [*shoe.cards, hole]),
        discards=count_points(shoe.discards(round.cards)),
        legal=tuple(table.legal),
        splits=len(round.hands) - 1,
        bet=hand.bet,
        bankroll=table.game.bankroll,
    )


class Advice(Struct, frozen=True):
    best: Action
    values: dict[Action, float]
    """Each legal action's expected gain per unit of the hand's bet."""
