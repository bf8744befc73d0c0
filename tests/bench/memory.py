"""The peak memory of `run`, and whether a long game makes it grow."""

import os
from pathlib import Path

from tests.bench.games import fresh_seed, play_rounds
from tests.bench.start import cabinet_folder, run_cabinet
from tests.firmware.player import Player

ROUNDS = int(os.environ.get("ROUNDS", 100_000))


def resident_megabytes():
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def measure():
    for coach, goal in (("off", 40), ("on", 100)):
        config = f"""
            table: {{decks: 8, max_splits: 7}}
            display: {{driver: ssd1322}}
            cabinet: {{coach: {coach}, pace: instant}}
        """
        with cabinet_folder(config, full=True) as folder:
            _, peak = run_cabinet(folder, presses=60)
        yield (
            f"peak of run: ssd1322, full save, coach {coach}",
            f"{peak:.1f} MB",
            f"{goal} MB",
            peak <= goal,
        )

    for coach in False, True:
        growth = growth_in_play(coach)
        what = f"growth over {ROUNDS:,} rounds, coach {'on' if coach else 'off'}"
        yield what, f"{growth:+.2f} MB", "flat", growth < 1


def growth_in_play(coach):
    player = Player(pace="instant", seed=fresh_seed(), starting_bankroll=10_000_000, coach=coach)
    player.machine.buzzer.on_play = lambda notes: None
    play_rounds(player, 3000)
    warm = resident_megabytes()
    play_rounds(player, ROUNDS)
    return resident_megabytes() - warm
