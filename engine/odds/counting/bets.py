"""Bets that follow the true count."""

from math import ceil

import numpy as np
from msgspec import Struct

from engine.cards import ACE
from engine.chart import Chart, chart_play
from engine.odds.counting.gains import RICH, shoe_at
from engine.odds.counting.true_counts import COUNTS, count_weights
from engine.odds.exact.cards_left import ALL_POINTS
from engine.odds.exact.chart import strategy_chart
from engine.odds.exact.edge import openings
from engine.rules import Action, Rules
from engine.shoe import is_always_fresh

USUAL_SPREAD = 8
_EARLIEST_RISE = 2
_STEPS = 4
_LEAST_WORTH_OF_A_POINT = 0.003
"""What each point of true count adds to the return, at the least, while the count is small."""
_ERROR_A_POINT = 0.0015
"""`first_count_to_raise` overestimates the return, by less than this for each point of count."""


class Bets(Struct, frozen=True):
    """Each bet holds from its count up to the next. The first also holds for all lower counts."""

    from_count: dict[int, int]
    """A bet of zero sits the round out."""

    def at(self, true_count: int) -> int:
        reached = [count for count in self.from_count if count <= true_count]
        return self.from_count[max(reached, default=min(self.from_count))]


def rising_bets(least: int, spread: int, first_rise: int = _EARLIEST_RISE) -> Bets:
    """Over four counts, they rise by quarters to `spread` times the least, each rounded up."""
    from_count = {first_rise - 1: least}
    for step in range(1, _STEPS + 1):
        from_count[first_rise - 1 + step] = least * ceil(spread * step / _STEPS)
    return Bets(from_count)


def first_count_to_raise(rules: Rules) -> int | None:
    """The lowest from +2 up at which the table favours a player who follows the chart, if any.

    The return at each count comes from three shoes, as a play's gain does in gains.py.
    """
    if is_always_fresh(rules):
        return None
    chart = strategy_chart(rules)
    fresh = _return_by_chart(rules, chart, 0)
    if fresh + _EARLIEST_RISE * _LEAST_WORTH_OF_A_POINT > 0:
        return _EARLIEST_RISE  # Most tables are spared the work below.
    poor, rich = _return_by_chart(rules, chart, -RICH), _return_by_chart(rules, chart, RICH)
    parabola = np.polyfit([-RICH, 0, RICH], [poor, fresh, rich], deg=2)[::-1]  # [power]
    weights = count_weights(rules, cards_face_up=0, face_up_count=0).sum(axis=2)  # [power, count]
    # Both are weighted by how often the count occurs, so one that never does is not favourable.
    returns, errors = parabola @ weights, _ERROR_A_POINT * COUNTS * weights[0]
    is_favourable = returns > errors
    favourable = COUNTS[is_favourable & (COUNTS >= _EARLIEST_RISE)]
    return int(favourable[0]) if favourable.size else None


def _return_by_chart(rules: Rules, chart: Chart, true_count: int) -> float:
    """From a full shoe, with the chart's first decision and the best play after that."""
    value = 0.0
    for opening in openings(rules, shoe_at(rules, true_count)):
        if opening.is_blackjack:
            value += opening.values[Action.STAND].sum()
            continue
        for upcard in ALL_POINTS:
            legal = rules.legal_plays(opening.cards, upcard)
            value += opening.values[chart_play(chart, opening.cards, upcard, legal)][upcard - ACE]
        value -= opening.dealt - opening.played.sum()  # The bets that are lost at the peek.
    return float(value)
