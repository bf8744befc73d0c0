"""What a whole round is worth, before its first card."""

from itertools import combinations_with_replacement

import numpy as np

from engine.odds.hands import total_of
from engine.odds.play import choices
from engine.odds.pool import ALL_POINTS, Pool
from engine.odds.short_shoe import best_play
from engine.odds.split import resplits_allowed, split_value
from engine.odds.value import LOSS, natural
from engine.rules import Rules

UPCARDS = tuple(ALL_POINTS)


def player_return(rules: Rules) -> float:
    """Per unit of the opening bet, from a fresh shoe: -0.005 if the house keeps 0.5%."""
    return round_value(rules, Pool.fresh(rules.decks)).real


def round_value(rules: Rules, pool: Pool) -> complex:
    """The pool holds at least the four cards of the deal."""
    play = best_play(rules, (), UPCARDS, pool)
    value = 0j
    for first, second in combinations_with_replacement(ALL_POINTS, 2):
        dealt = pool.chance(first, second)
        if not dealt:
            continue
        prospects = play.prospects(first, second)
        goes_on = prospects.chance.sum()
        if total_of((first, second))[0] == 21:
            worth = natural(rules) * goes_on
        else:
            best = prospects.best(choices(rules, (first, second), splits=0))
            if not rules.refuse_split(first, second, 0):
                rest, resplits = pool.without(first, second), resplits_allowed(rules, first, 0)
                best = np.maximum(best, dealt * split_value(rules, first, UPCARDS, rest, resplits))
            worth = best.sum() + LOSS * (dealt - goes_on)
        value += worth if first == second else 2 * worth
    return complex(value)
