"""The side bet on the hole card."""

from engine.cards import TEN
from engine.odds.pool import Pool
from engine.rules import INSURANCE_PAYS


def insurance_gain(unseen: Pool) -> float:
    """Per unit of the opening bet, of which the side bet is half."""
    return ((INSURANCE_PAYS + 1) * unseen.chance(TEN) - 1) / 2
