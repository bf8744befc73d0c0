from collections import Counter
from statistics import median, stdev

import pytest

from engine.game import Record
from engine.odds.chart import strategy_chart
from engine.odds.edge import round_value
from engine.odds.lifetime import rounds_until_broke
from engine.odds.pool import Pool
from engine.odds.simulation import BET, SeededRng, Tally, by_chart, flat_bet_table, play, simulate
from engine.rules import INFINITE, Rules
from tests.engine.odds.cross_check import FRESH_EVERY_ROUND, play_by_analyser


def test_the_engine_agrees_with_the_analyser():
    tally = play_by_analyser(FRESH_EVERY_ROUND, 30_000, seed=(1,))
    exact = round_value(FRESH_EVERY_ROUND, Pool.fresh(1))
    assert abs(tally.mean - exact.real) < 3 * tally.standard_error
    assert tally.share_of_rounds(1) == pytest.approx(exact.imag, abs=3 * 0.5 / tally.rounds**0.5)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(decks=INFINITE, max_splits=7, insurance=True),
        Rules(decks=8, max_splits=0, surrender=False, blackjack_pays="1:1"),
        Rules(reshuffle_at=0, hit_split_aces=False, max_splits=1, double_after_split=False),
    ],
)
def test_the_chart_plays_any_table_for_about_its_exact_return(rules):
    tally = simulate(rules, strategy_chart(rules), 40_000, seed=(2,))
    exact = round_value(rules, Pool.fresh(rules.decks)).real
    assert abs(tally.mean - exact) < 3 * tally.standard_error


def test_tallies_add_up():
    tally = Tally(Counter({BET: 1, -BET: 2}), Record(won=1, lost=2)) + Tally(
        Counter({-BET: 1, 0: 1}), Record(lost=1, pushed=1)
    )
    assert tally.record == Record(won=1, lost=3, pushed=1)
    assert tally.mean == -0.4
    assert tally.standard_error == pytest.approx(stdev([1, -1, -1, -1, 0]) / 5**0.5)
    assert [tally.share_of_rounds(sign) for sign in (1, 0, -1)] == [0.2, 0.2, 0.6]


def test_a_bankroll_lasts_as_long_as_at_the_table():
    rules = Rules(blackjack_pays="1:1", max_splits=0)
    table, strategy = flat_bet_table(rules, SeededRng(3)), by_chart(strategy_chart(rules))
    tally, lifetimes = play(table, strategy, 20_000), []
    for _ in range(400):
        broke, rounds = table.game.bankroll - 7 * BET, 0
        while table.game.bankroll >= broke and rounds < 200:
            rounds += play(table, strategy, 1).rounds
        lifetimes.append(rounds)
    expected = rounds_until_broke(8, tally.mean, tally.deviation, share=0.5)
    assert expected == pytest.approx(median(lifetimes), rel=0.2)


def test_a_large_bankroll_lasts_until_the_edge_has_eaten_it():
    assert rounds_until_broke(10**6, -0.02, 1.1, share=0.5) == pytest.approx(5e7, rel=0.001)


def test_a_player_who_always_loses_lasts_one_round_a_bet():
    assert rounds_until_broke(100, -1, 0, share=0.5) == 100


def test_most_players_with_an_edge_are_never_broke():
    assert rounds_until_broke(100, 0.01, 1.1, share=0.5) is None
    assert rounds_until_broke(100, 0.01, 1.1, share=0.1) > 100
