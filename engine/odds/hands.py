"""Every set of cards that is not bust, whatever its order: 3,083, counting the empty one."""

from functools import cache
from itertools import pairwise

import numpy as np
from msgspec import Struct

from engine.cards import ACE, TEN, add_points
from engine.odds.pool import ALL_POINTS, Indices, Pool

BUST = -1
"""The index of any hand that is not listed. Arrays of values end with a spare row for it."""


class Hands(Struct, frozen=True):
    """Sets of cards from the smallest to the largest, each with one row in every array."""

    counts: Indices
    points: Indices
    """With each ace as 1."""
    after: Indices
    """The hand that an ace, a two... a ten makes of this one."""
    parent: Indices
    """The hand that this one is without its lowest card."""
    lowest: Indices
    """That card's column in `counts`."""
    by_size: list[slice]

    def totals(self, held: tuple[int, ...] = ()) -> Indices:
        """What each set counts when it is drawn to the cards already held."""
        has_ace = (self.counts[:, 0] > 0) | (ACE in held)
        points = self.points + sum(held)
        return np.where(has_ace, _TOTAL_WITH_ACE[points], points)


def total_of(cards: tuple[int, ...]) -> tuple[int, bool]:
    total, soft = 0, False
    for card in cards:
        total, soft = add_points(total, soft, card)
    return total, soft


_TOTAL_WITH_ACE = np.array([add_points(points - ACE, False, ACE)[0] for points in range(22)])


@cache
def all_hands() -> Hands:
    one_card = np.eye(TEN, dtype=np.intp)
    counts = np.zeros((1, TEN), dtype=np.intp)
    for card in ALL_POINTS:
        room = 21 - counts @ ALL_POINTS
        with_copies = [
            counts[room >= copies * card] + copies * one_card[card - 1]
            for copies in range(21 // card + 1)
        ]
        counts = np.concatenate(with_copies)

    # A set's key has a digit for each count, under one for its size; so keys add as sets do.
    card_keys = 32**TEN + 32 ** np.arange(TEN)
    counts = counts[np.argsort(counts @ card_keys)]
    keys, points = counts @ card_keys, counts @ ALL_POINTS
    after = np.searchsorted(keys, keys[:, None] + card_keys)
    after[points[:, None] + ALL_POINTS > 21] = BUST
    lowest = (counts > 0).argmax(axis=1)
    parent = np.searchsorted(keys, keys - card_keys[lowest])
    return Hands(counts, points, after, parent, lowest, runs_of(counts.sum(axis=1)))


def draws_to(held: tuple[int, ...], pool: Pool) -> Hands:
    """The sets that the pool can add to the cards held without busting them."""
    hands = all_hands()
    kept = np.flatnonzero(hands.points <= 21 - sum(held))
    kept = kept[pool.can_deal(hands.counts[kept])]
    renumbered = np.full(len(hands.points) + 1, BUST)
    renumbered[kept] = np.arange(len(kept))
    counts = hands.counts[kept]
    return Hands(
        counts,
        hands.points[kept],
        renumbered[hands.after[kept]],
        renumbered[hands.parent[kept]],
        hands.lowest[kept],
        runs_of(counts.sum(axis=1)),
    )


def runs_of(ascending: Indices) -> list[slice]:
    """Where the zeros are, the ones, and so on."""
    ends = np.bincount(ascending).cumsum().tolist()
    return [slice(start, end) for start, end in pairwise([0, *ends])]
