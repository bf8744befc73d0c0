"""What a play is worth.

A value is a complex number: the expected gain per unit bet, plus `1j` times the chance of winning.
NumPy orders complex numbers by their real parts, so choosing the best gain brings its chance of
winning along at no cost in code.
"""

import numpy as np
from numpy.typing import NDArray

from engine.money import DOLLAR
from engine.rules import Rules

Values = NDArray[np.complexfloating]

WIN = 1 + 1j
LOSS = -1 + 0j
SURRENDERED = LOSS / 2


def showdown(player: int, dealer: int) -> complex:
    """For a player who is not bust."""
    return WIN if player > dealer or dealer > 21 else LOSS if player < dealer else 0j


def natural(rules: Rules) -> complex:
    """A blackjack against a dealer who has none."""
    return rules.blackjack_win(DOLLAR) / DOLLAR + 1j
