"""The true counts at which a counter meets a hand, over every depth of the shoe.

A round is taken to start at any depth before the cut, each as likely as the next. The running
count of the cards that went before it is close to a normal distribution. That count fixes the true
count at which the player bets; with the round's own cards, it fixes the one at which they play.

The cabinet rounds a true count down. *Richness* is the same figure for the unseen cards, the hole
card included, and not rounded. It is what the value of a play really depends on.
"""

from functools import lru_cache

import numpy as np

from engine.cards import DECK
from engine.counting import count_of
from engine.odds.exact.cards_left import Floats, Indices
from engine.odds.simulation.shoes import cut_of
from engine.rules import Rules

COUNTS = np.arange(-15, 16)
"""The first and the last also stand for all the counts beyond them."""

_VARIANCE_OF_A_CARD = sum(count_of([card]) ** 2 for card in DECK) / len(DECK)
_RUNNING_COUNTS = np.arange(-40, 41)
_MOST_DEPTHS = 52
"""A deeper shoe is taken at this many depths, evenly spaced."""
_FEWEST_UNSEEN = 6
"""With fewer cards than this, a round soon reaches the discards, and the count says little."""
_RICHEST = 20
"""A play's value is not followed further than this from a neutral shoe."""


@lru_cache(maxsize=128)
def count_weights(rules: Rules, cards_face_up: int, face_up_count: int) -> Floats:
    """For a decision with so many cards on the table, which add `face_up_count` to the count.

    The shape is [power, count at the bet, count at the play]. Power 0 is the chance of the two
    counts. Powers 1 and 2 are that chance times the richness, and times its square. So a gain of
    a + b * richness + c * richness**2 adds up to a * weights[0] + b * weights[1] + c * weights[2].
    """
    size = len(DECK) * int(rules.decks)
    others = size - cards_face_up
    deepest = min(cut_of(rules) - 1, others - _FEWEST_UNSEEN)
    depths = np.linspace(0, deepest, min(deepest + 1, _MOST_DEPTHS)).round().astype(int)

    # From here on, arrays are [depth, running count before the round].
    dealt = depths[:, None]
    unseen = others - dealt
    mean = -face_up_count * dealt / others
    variance = _VARIANCE_OF_A_CARD * dealt * unseen / (others - 1)
    # The tiny addition is for the top of the shoe, where the count is 0 for certain.
    chance = np.exp(-((_RUNNING_COUNTS - mean) ** 2) / (2 * variance + 1e-9))
    chance /= chance.sum(axis=1, keepdims=True) * len(depths)

    running = _RUNNING_COUNTS + face_up_count
    at_bet = _index_in_counts(_RUNNING_COUNTS, size - dealt)
    in_shoe = unseen - 1 if rules.hole_card else unseen
    at_play = _index_in_counts(running, in_shoe)
    richness = np.clip(running * len(DECK) / unseen, -_RICHEST, _RICHEST)
    # Averaged over all counts, a play must gain the same at any depth as it does from a full shoe.
    # The richness spreads out with depth, which raises the average of its square. Subtracting
    # the variance undoes that.
    square = richness**2 - variance * (len(DECK) / unseen) ** 2

    # Add up each power over all the depths and running counts that give the same two true counts.
    both = (at_bet * len(COUNTS) + at_play).ravel()
    sums = [
        np.bincount(both, (chance * power).ravel(), minlength=len(COUNTS) ** 2)
        for power in (1, richness, square)
    ]
    return np.reshape(sums, (3, len(COUNTS), len(COUNTS)))


def _index_in_counts(running: Indices, cards_left: Indices) -> Indices:
    """Where each true count is in `COUNTS`. It is `engine.counting.true_count`, for arrays."""
    shown = running * len(DECK) // cards_left
    return np.asarray(np.clip(shown, COUNTS[0], COUNTS[-1]) - COUNTS[0])
