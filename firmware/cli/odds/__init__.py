"""`blackjack odds`: the exact analyser on the command line."""

import os

# Before NumPy loads, here and in the worker processes: the matrices are too small to share out.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click

from firmware.cli.odds import chart, edge, hand, perfect, rules, simulate


@click.group(
    commands=[edge.edge, chart.chart, hand.hand, rules.rules, simulate.simulate, perfect.perfect]
)
def odds() -> None:
    """Work out the house edge, the best play and what each rule is worth."""
