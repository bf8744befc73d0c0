"""Hi-Lo, the usual way to count cards. A high count means a shoe rich in tens and aces."""

from collections.abc import Iterable

from engine.cards import ACE, DECK, POINTS, TEN, Card


def hi_lo(points: int) -> int:
    """What a card adds to the running count. A whole deck adds up to zero."""
    return -1 if points in (ACE, TEN) else 1 if points <= 6 else 0


_TAGS = {card: hi_lo(points) for card, points in POINTS.items()}


def count_of(cards: Iterable[Card]) -> int:
    return sum(map(_TAGS.__getitem__, cards))


def true_count(running: int, cards_left: int) -> int:
    """The running count for each deck that is left, rounded down."""
    return running * len(DECK) // max(1, cards_left)
