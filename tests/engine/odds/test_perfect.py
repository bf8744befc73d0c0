from math import hypot

import numpy as np
import pytest

from engine.betting import Betting
from engine.odds import perfect
from engine.odds.edge import player_return
from engine.odds.perfect import ShoeSample, estimate, sample_shoe
from engine.rules import Rules
from tests.engine.odds.cross_check import return_at_depth
from tests.engine.odds.reference import reference

NO_DRIFT = np.zeros((2, 10))


@pytest.mark.parametrize("row", reference("perfect_memory"))
def test_known_returns_by_depth(row):
    mean, error = return_at_depth(int(row["cards_left"]), samples=16, seed=1)
    allowed = 3 * hypot(error, float(row["standard_error"]))
    assert mean == pytest.approx(float(row["return_percent_no_insurance"]), abs=allowed)


def test_a_shoe_is_followed_from_the_shuffle_to_the_cut():
    values = sample_shoe(Rules(), seed=1, number=0).values
    assert values[0].real == player_return(Rules())
    assert 5 <= len(set(values)) <= 10


def test_a_shoe_is_followed_through_its_last_card():
    values = sample_shoe(Rules(reshuffle_at=0, max_splits=1), seed=1, number=0).values
    assert len(values) > 8
    assert all(abs(value.real) <= 2 and 0 <= value.imag <= 1 for value in values)


def test_large_shoes_share_their_rounds_out(monkeypatch):
    monkeypatch.setattr(perfect, "_value", lambda rules, pool: complex(pool.size))
    even, odd = (sample_shoe(Rules(decks=2), 1, number).values for number in (0, 1))
    assert even[0] == 104 != odd[0]
    assert 7 <= len(even) <= 10


def test_the_high_bet_goes_on_the_favourable_rounds():
    shoes = [ShoeSample([0.02 + 0.5j, -0.01 + 0.4j], NO_DRIFT)]
    result = estimate(shoes, Betting(min_bet=10, max_bet=90))
    assert result.flat_return.mean == pytest.approx(0.005)
    assert result.win_rate.mean == pytest.approx(0.45)
    assert result.spread_return.mean == pytest.approx(1.7 / 100)
    assert result.spread_gain.mean == pytest.approx(1.7 / 2)
    assert result.favourable.mean == pytest.approx(0.5)


def test_luck_that_the_drift_explains_is_taken_out_and_the_error_is_honest():
    rng, misses, errors = np.random.default_rng(1), [], []
    for _ in range(100):
        drifts = rng.normal(size=(80, *NO_DRIFT.shape))
        values = 0.01 + drifts[:, 0, 9] + rng.normal(scale=0.05, size=80)
        shoes = [ShoeSample([complex(v)], drift) for v, drift in zip(values, drifts, strict=True)]
        result = estimate(shoes, Betting()).flat_return
        misses.append(result.mean - 0.01)
        errors.append(result.standard_error)
    assert np.mean(errors) < 0.01
    assert np.sqrt(np.mean(np.square(misses))) == pytest.approx(np.mean(errors), rel=0.2)
