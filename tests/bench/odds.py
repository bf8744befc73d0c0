"""The analyser and the simulation, in CPU time on one core, against their peers' published times.

`python -m tests.bench.odds --cross-check` runs the long checks of the answers instead.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from math import hypot
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import process_time

from click.testing import CliRunner

# First, as on the command line, so that NumPy keeps to one thread.
from firmware.cli.odds import odds

# isort: split
from engine.odds.coach import advise
from engine.odds.edge import player_return
from engine.odds.simulation import SeededRng, Tally, flat_bet_table, play
from engine.rules import Rules
from firmware.cli.odds.workers import progress_bar, results
from tests.engine.odds.cross_check import FRESH_EVERY_ROUND, play_by_analyser, return_at_depth
from tests.engine.odds.positions import BET, position
from tests.engine.odds.reference import reference

FARMER_MS = 139
"""Eric Farmer's C++ analyser, for six decks and four hands, on one Cortex-A78 core."""
HALF_OF_FARMER = FARMER_MS / 2
FARMERS_RULES = Rules(decks=6, hit_split_aces=False, resplit_aces=False)
HARDEST_RULES = Rules(decks=8, max_splits=7)


def measure():
    """Yield (what, measured, goal, met)."""
    cold, warm = zip(*(_in_new_process(_edge_twice) for _ in range(5)), strict=True)
    yield _at_most("Edge, 6 decks, 4 hands, first call", median(cold), HALF_OF_FARMER)
    yield _at_most("Edge, 6 decks, 4 hands, later calls", median(warm), HALF_OF_FARMER)
    hardest, worst_hint, megabytes = _in_new_process(_hardest)
    yield _at_most("Edge, 8 decks, 8 hands, aces hit", hardest, 3 * FARMER_MS)
    for decks in 1, 8:
        hint = _in_new_process(_median_hint, Rules(decks=decks))
        yield _at_most(f"Hint, median, decks: {decks}", hint, 2)
    yield _at_most("Hint, worst", worst_hint, HALF_OF_FARMER)
    yield _at_most("Peak memory of the hardest edge and hints", megabytes, 100, "MB")
    speed = _in_new_process(_rounds_a_second)
    yield "odds simulate, one core", f"{speed:,.0f} rounds/s", "150,000 or more", speed >= 150_000


def cross_check(rounds=50_000_000, batch=100_000, jobs=2):
    """Yield the same kind of rows. It takes about a quarter of an hour of CPU."""
    tasks = [(FRESH_EVERY_ROUND, batch, (1, start)) for start in range(0, rounds, batch)]
    tally = Tally()
    with progress_bar("Playing") as show, results(play_by_analyser, tasks, jobs) as tallies:
        for part in tallies:
            tally += part
            show(tally.rounds / rounds)
    exact = 100 * player_return(FRESH_EVERY_ROUND)
    yield _agrees(f"{rounds:,} rounds", 100 * tally.mean, 100 * tally.standard_error, exact, 0)
    for row in reference("perfect_memory"):
        left, samples, known, error = map(float, row.values())
        measured = return_at_depth(int(left), int(samples), seed=1)
        yield _agrees(f"Perfect play, {left:.0f} cards left", *measured, known, error)


def _at_most(what, measured, goal, unit="ms"):
    return what, f"{measured:.3g} {unit}", f"{goal:g} {unit} or less", measured <= goal


def _agrees(what, measured, error, known, known_error):
    met = bool(abs(measured - known) <= 3 * hypot(error, known_error))
    return what, f"{measured:+.3f}% ± {error:.3f}", f"{known:+.3f}% within 3 standard errors", met


def _in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        return executor.submit(function, *arguments).result()


def _milliseconds(function, *arguments):
    start = process_time()
    function(*arguments)
    return 1000 * (process_time() - start)


def _edge_twice():
    return [_milliseconds(player_return, FARMERS_RULES) for _ in range(2)]


def _hardest():
    """Small pairs have the most futures, and a middling bankroll the most ways to be spent."""
    hints = [
        _milliseconds(advise, position(pair, upcard, rules=HARDEST_RULES, bankroll=bets * BET))
        for pair in ("A A", "2 2", "3 3")
        for upcard in "23A"
        for bets in (6, 100)
    ]
    edge = _milliseconds(player_return, HARDEST_RULES)
    status = Path("/proc/self/status").read_text().split()
    return edge, max(hints), int(status[status.index("VmHWM:") + 1]) / 1024


def _median_hint(rules):
    times = []

    def by_coach(table, _):
        start = process_time()
        best = advise(table.position).best
        times.append(1000 * (process_time() - start))
        return best

    play(flat_bet_table(rules, SeededRng(1)), by_coach, rounds=500)
    return median(times)


def _rounds_a_second(rounds=1_000_000):
    command = ["simulate", "--rounds", str(rounds), "--jobs", "1", "--seed", "1", "--json"]
    run = CliRunner(catch_exceptions=False).invoke
    return 1000 * rounds / _milliseconds(run, odds, command)


if __name__ == "__main__":
    for what, measured, goal, met in cross_check() if "--cross-check" in sys.argv else measure():
        print(f"{what:44} {measured:20} {goal:34} {'met' if met else 'MISSED'}", flush=True)
