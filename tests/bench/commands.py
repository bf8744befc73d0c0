"""Whole commands as a user runs them, start-up included. They have no set goal."""

import resource
import subprocess
import sys
from pathlib import Path

from tests.bench.games import fresh_seed
from tests.bench.start import cabinet_folder

BLACKJACK = Path(sys.executable).with_name("blackjack")


def cpu_of(arguments, script=""):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began = spent()
    subprocess.run(
        [BLACKJACK, *arguments], input=script, text=True, check=True, capture_output=True
    )
    return spent() - began


def measure():
    sim = ["sim", "--script", "-", "--json", "--seed", str(fresh_seed())]
    with cabinet_folder("table: {decks: 8, max_splits: 7}", full=True) as folder:
        large = ["--config", f"{folder}/config.yaml"]
        for what, arguments, script in (
            ("check: the shipped config", ["check"], ""),
            ("check: eight decks, seven splits", ["check", *large], ""),
            ("stats: a full save", ["stats", "--state", f"{folder}/saves"], ""),
            ("sim: an empty script", sim, ""),
            ("sim: 300 taps, animated and graded", sim, "hit\nstand\n" * 150),
            ("sim: the same with eight decks", [*sim, *large], "hit\nstand\n" * 150),
            ("sim: a day of waiting", sim, "wait 86400\n"),
            ("sim: 30 taps, recorded", [*sim, "--record", f"{folder}/a.gif"], "hit\nstand\n" * 15),
        ):
            yield what, f"{cpu_of(arguments, script):.2f} s of CPU", "", True
        for name, *options in (
            ("edge",),
            ("chart", "--png", f"{folder}/chart.png"),
            ("hand", "--player", "2 2", "--dealer", "2"),
            ("rules",),
            ("simulate",),
            ("perfect", "--error", "0.2"),
        ):
            seconds = (cpu_of(["odds", name, *options, *config]) for config in ([], large))
            figures = "{:.2f} s, {:.2f} s of CPU".format(*seconds)
            yield f"odds {name}: one deck, eight decks", figures, "", True
