"""Cards and what they count."""

from collections.abc import Iterable

Card = str
"""Rank then suit: `AS`, `TD`, `7C`."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)

ACE = 1
TEN = 10
POINTS: dict[Card, int] = {card: min(RANKS.index(card[0]) + 1, TEN) for card in DECK}
"""An ace is listed as 1; `add_points` decides when it counts 11."""


class CardError(ValueError):
    """Cards that do not exist, or that the shoe does not hold."""


def add_points(total: int, soft: bool, points: int) -> tuple[int, bool]:
    """A hand's total after one more card, and whether an ace in it counts 11."""
    total += points
    if points == ACE and total <= 11:
        return total + 10, True
    if soft and total > 21:
        return total - 10, False
    return total, soft


def total_of(points: Iterable[int]) -> tuple[int, bool]:
    total, soft = 0, False
    for each in points:
        total, soft = add_points(total, soft, each)
    return total, soft


def parse_cards(text: str) -> list[Card]:
    """Read cards as people type them: `AS 10h, td`."""
    cards = []
    for word in text.replace(",", " ").split():
        card = word.upper().replace("10", "T")
        if card not in POINTS:
            raise CardError(
                f"{word[:20]!r} is not a card: write a rank ({RANKS}) and a suit ({SUITS}), like AS"
            )
        cards.append(card)
    return cards
