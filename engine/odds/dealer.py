"""How the dealer finishes, for every set of cards that the player may have drawn.

The chance that the player draws one set and the dealer another, each in a given order, depends
only on the two sets together: the ways to draw each rank's cards, over the ways to draw that many
cards. So one more card for the player multiplies the ways by one factor, and no dealer's hand is
ever played out twice.
"""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from engine.cards import ACE, TEN
from engine.odds.hands import Hands, all_hands, runs_of
from engine.odds.pool import Floats, Indices, Pool
from engine.rules import Rules

FINAL_TOTALS = range(17, 22)
NO_BLACKJACK = len(FINAL_TOTALS)
"""The column after those totals: any finish but a blackjack. A bust is what the totals leave."""


class Dealer(Struct, frozen=True):
    """The sets of cards, up card included, whose chances add up to each column."""

    counts: Indices
    column: Indices
    orders: Floats
    """For each set and up card, the orders in which the dealer can draw the rest of the set."""


class Weights(Struct, frozen=True):
    """A factor on each chance, by how many cards of one rank, and how many in all, were drawn."""

    points: int
    table: Floats


@lru_cache(maxsize=32)
def dealer_for(rules: Rules, upcards: tuple[int, ...]) -> Dealer:
    hands = all_hands()
    totals, sizes = hands.totals(), hands.counts.sum(axis=1)
    rule = [[rules.dealer_hits(total, soft) for soft in (False, True)] for total in range(22)]
    hits = np.array(rule)[totals, (totals > hands.points).astype(np.intp)]

    orders = np.zeros((len(totals) + 1, len(upcards)))
    orders[hands.after[0, np.subtract(upcards, 1)], range(len(upcards))] = 1
    for level in hands.by_size:
        drawing = level.start + np.flatnonzero(hits[level])
        np.add.at(orders, hands.after[drawing], orders[drawing, None])
    orders = orders[:-1]

    blackjack = (totals == 21) & (sizes == 2)
    orders[blackjack] *= -1
    column = np.where(blackjack | (sizes == 1), NO_BLACKJACK, totals - FINAL_TOTALS.start)
    kept = np.flatnonzero(orders.any(axis=1) & (~hits | (sizes == 1)))
    kept = kept[np.argsort(column[kept], kind="stable")]
    return Dealer(hands.counts[kept], column[kept], orders[kept])


def finishes(dealer: Dealer, draws: Hands, pool: Pool, weights: Weights | None = None) -> Floats:
    """[column, draw, up card]: the chance of that up card, that draw in one order, that finish."""
    possible = pool.can_deal(dealer.counts)
    counts, orders = dealer.counts[possible].T, dealer.orders[possible]
    columns = runs_of(dealer.column[possible])
    sizes = counts.sum(axis=0)
    most = len(draws.by_size) + int(sizes.max())
    per_way = 1 / pool.ways(pool.size, most).clip(min=1)

    copies = draws.counts[np.arange(len(draws.lowest)), draws.lowest]
    steps, step_of = np.unique(copies * TEN + draws.lowest, return_inverse=True)
    step_copies, step_rank = np.divmod(steps, TEN)
    taken = counts[step_rank] + step_copies[:, None] - 1
    left = np.array(pool.counts, dtype=float)[step_rank, None] - pool.depletion * taken

    chances = np.zeros((NO_BLACKJACK + 1, len(draws.points), orders.shape[1]))
    ways = np.take_along_axis(pool.ways(pool.counts, most), counts, 1).prod(axis=0, keepdims=True)
    for size, level in enumerate(draws.by_size):
        if size:
            ways = ways[draws.parent[level] - draws.by_size[size - 1].start]
            ways *= left[step_of[level]]
        weighted = ways
        if weights:
            drawn = draws.counts[level, weights.points - ACE]
            of_rank = np.arange(drawn.max() + 1)[:, None] + counts[weights.points - ACE]
            weighted = weights.table[:, size:][of_rank, sizes][drawn]
            weighted *= ways
        shares = orders * per_way[size + sizes, None]
        for column, sets in enumerate(columns):
            np.matmul(weighted[:, sets], shares[sets], out=chances[column, level])
    return chances
