"""What a player earns who remembers every card.

Shoes are played out on the cabinet's table by the coach. A round counts for its exact value from
the cards then left, not for its outcome, so the only luck is in how each shoe drifts.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

import numpy as np
from msgspec import Struct

from engine.betting import Betting
from engine.cards import DECK
from engine.odds.at_table import SeededRng, flat_bet_table, play_round
from engine.odds.coach import advise
from engine.odds.edge import round_value
from engine.odds.pool import Floats, Pool
from engine.odds.simulation.shoes import cut_of
from engine.position import count_points
from engine.rules import INFINITE, Action, Rules
from engine.shoe import Shoe
from engine.table import Table

_DEAL = 4
_NEVER_RUNS_OUT = 20
"""Cards from which a round all but never reaches the discards."""
_MARGINAL = 0.02
"""A round's value that the next few rounds can still turn to the other sign."""


class ShoeSample(Struct, frozen=True):
    values: list[complex]
    """Each round's expected gain as the real part, and its chance of winning as the imaginary.

    With N decks only every Nth round is valued, since one round differs little from the next.
    """
    drift: Floats
    """[weighting, rank]: how far each rank's share of the shoe strayed. On average it is zero, so
    `estimate` can take out the luck that it explains."""


class Estimate(Struct, frozen=True):
    mean: float
    standard_error: float


class PerfectPlay(Struct, frozen=True):
    flat_return: Estimate
    win_rate: Estimate
    """A split round counts by the share of its hands that win."""
    spread_return: Estimate
    """On the money bet: the maximum when the shoe favours the player, or else the minimum."""
    spread_gain: Estimate
    """The same play, in dollars a round."""
    favourable: Estimate
    """The share of rounds in which the shoe favours the player."""


def is_always_fresh(rules: Rules) -> bool:
    return rules.decks == INFINITE or cut_of(rules) <= _DEAL


def sample_shoe(rules: Rules, seed: int, number: int) -> ShoeSample:
    """Play from one shuffle to the next."""
    fresh = Pool.fresh(rules.decks)
    drift = np.zeros((2, len(fresh.counts)))
    if is_always_fresh(rules):
        return ShoeSample([_value(rules, fresh)], drift)

    table = flat_bet_table(rules, SeededRng(seed, number))
    decks, values, latest, pool = fresh.size // len(DECK), [], 0j, fresh
    while not table.shoe.is_due(rules):
        if table.game.rounds % decks == number % decks:
            latest = _value(rules, pool if pool.size >= _DEAL else fresh)
            values.append(latest)
        play_round(table, _by_coach)
        before, pool = pool, _pool_of(table.shoe)
        # A round leaves each rank's share unchanged on average, so any weights that are fixed
        # beforehand keep the drift's mean at zero. Good ones say how much the change will matter:
        # by the cards still to be played, and by whether the bet is likely to be high.
        if before.size >= _NEVER_RUNS_OUT:
            to_play = max(0, before.size - rules.reshuffle_at - _DEAL)
            weights = to_play, to_play * np.tanh(latest.real / _MARGINAL)
            drift += np.outer(weights, _shares(pool) - _shares(before))
    return ShoeSample(values, drift)


def estimate(shoes: Sequence[ShoeSample], betting: Betting) -> PerfectPlay:
    """Needs one shoe if all are alike, and otherwise several times as many as a drift has terms."""
    # The shares add up to one, so the aces' drift says nothing that the others' do not.
    causes = np.array([[1, *shoe.drift[:, 1:].flat] for shoe in shoes])
    least_squares = np.linalg.pinv(causes)
    freedom = max(1, len(shoes) - np.linalg.matrix_rank(causes))
    values = np.array([value for shoe in shoes for value in shoe.values])
    shoe_of = np.repeat(range(len(shoes)), [len(shoe.values) for shoe in shoes])

    def ratio(amounts: Floats, bases: Floats) -> Estimate:
        """Sum over sum, less the part of its error that the drifts explain."""
        plain = amounts.sum() / bases.sum()
        errors = np.bincount(shoe_of, amounts - plain * bases, len(shoes))
        errors *= len(shoes) / bases.sum()
        fit = least_squares @ errors
        variance = ((errors - causes @ fit) ** 2).sum() / freedom
        return Estimate(float(plain + fit[0]), sqrt(variance * (least_squares[0] ** 2).sum()))

    gains, win_chances = values.real, values.imag
    rounds, favourable = np.ones(len(values)), gains > 0
    bets = np.where(favourable, betting.max_bet, betting.min_bet) * rounds
    return PerfectPlay(
        flat_return=ratio(gains, rounds),
        win_rate=ratio(win_chances, rounds),
        spread_return=ratio(bets * gains, bets),
        spread_gain=ratio(bets * gains, rounds),
        favourable=ratio(favourable * rounds, rounds),
    )


_value = lru_cache(maxsize=16)(round_value)
"""Every shoe starts from the same cards, and those are the slowest to analyse."""


def _by_coach(table: Table) -> Action:
    return advise(table.position).best


def _pool_of(shoe: Shoe) -> Pool:
    return Pool(count_points(shoe.cards), discards=count_points(shoe.discards(on_table=[])))


def _shares(pool: Pool) -> Floats:
    return np.asarray(np.divide(pool.counts, max(1, pool.size)))
