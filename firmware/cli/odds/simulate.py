"""`blackjack odds simulate`."""

from collections.abc import Callable, Iterator
from pathlib import Path

import click

from engine.money import DOLLAR, format_money
from engine.odds import simulation
from engine.odds.chart import strategy_chart
from engine.odds.lifetime import rounds_until_broke
from engine.odds.simulation import Tally
from engine.rules import Rules
from firmware.cli.odds.report import counted, figures, gain, print_json, start_report
from firmware.cli.odds.workers import jobs_option, progress_bar, results, seed_option
from firmware.cli.options import config_option, json_option, load_config

_BATCH = 50_000
"""Rounds to a task. Each has its own seed, so the result does not depend on who plays it."""

ROUNDS = click.IntRange(1, 10**12)


@click.command()
@click.option("--rounds", type=ROUNDS, default=1_000_000, help="How many. Default: a million.")
@seed_option
@jobs_option
@config_option
@json_option
def simulate(rounds: int, seed: int, jobs: int, config_path: Path | None, as_json: bool) -> None:
    """Play the chart on the cabinet's own engine and shuffle rule."""
    config = load_config(config_path)
    betting = config.betting
    with progress_bar("Playing") as show:
        (tally,) = play_tables([config.table], rounds, seed, jobs, show)
    record = tally.record
    rates = {
        "win": (tally.share_of_rounds(1), "of rounds"),
        "push": (tally.share_of_rounds(0), "of rounds"),
        "loss": (tally.share_of_rounds(-1), "of rounds"),
        "blackjack": (record.blackjacks / rounds, "of rounds"),
        "bust": (record.busts / (record.won + record.lost + record.pushed), "of hands"),
    }
    bets = betting.starting_bankroll / betting.min_bet
    tenth, half = (
        rounds_until_broke(bets, tally.mean, tally.deviation, share) for share in (0.1, 0.5)
    )
    if as_json:
        print_json(
            {
                "rounds": rounds,
                "seed": seed,
                "player_return_percent": 100 * tally.mean,
                "standard_error_percent": 100 * tally.standard_error,
                **{f"{name}_percent": 100 * rate for name, (rate, _) in rates.items()},
                "rounds_until_a_tenth_are_broke": tenth,
                "rounds_until_half_are_broke": half,
            }
        )
        return

    console = start_report(f"{counted(rounds, 'round')} by the chart, seed {seed}", config.table)
    table = figures()
    table.add_row("Return", gain(tally.mean), f"standard error {tally.standard_error:.3%}")
    for name, (rate, base) in rates.items():
        table.add_row(name.title(), f"{rate:.2%}", base)
    console.print(table)
    bankroll, bet = (format_money(n * DOLLAR) for n in (betting.starting_bankroll, betting.min_bet))
    console.print(f"\nStarting with {bankroll} and betting {bet} a round, at that return:")
    for players, lasts in ("one player in ten", tenth), ("one player in two", half):
        if lasts:
            about = counted(round(lasts, 2 - len(str(lasts))), "round")
            console.print(f"  {players} is broke within about {about}")
        else:
            console.print(f"  fewer than {players} will ever be broke")
    if abs(tally.mean) < 2 * tally.standard_error or not tally.deviation:
        console.print("Those are rough: more rounds might change the return's sign.", style="dim")


def play_tables(
    tables: list[Rules], rounds: int, seed: int, jobs: int, show: Callable[[float], None]
) -> list[Tally]:
    """So many rounds at each table, by its own chart."""
    starts = range(0, rounds, _BATCH)

    def tasks() -> Iterator[tuple[object, ...]]:
        for rules in tables:
            chart = strategy_chart(rules)
            for start in starts:
                yield rules, chart, min(_BATCH, rounds - start), (seed, start)

    tallies, batches = [Tally()] * len(tables), len(tables) * len(starts)
    with results(simulation.simulate, tasks(), min(jobs, batches)) as played:
        for done, tally in enumerate(played):
            tallies[done // len(starts)] += tally
            show((done + 1) / batches)
    return tallies
