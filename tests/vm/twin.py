"""What the guest ought to show: the simulator on the host, given the guest's config and save."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware.config.location import INSTALLED_CONFIG
from firmware.save.folder import SERVICE_FOLDER

BLACKJACK = Path(sys.executable).with_name("blackjack")
# Long enough for a passing message to go, and at uneven times in case something blinks.
SHOT_WAITS = (10, 0.3, 0.4, 0.6)


@dataclass
class Forecast:
    state: dict
    pictures: list[Image.Image]


def forecast(pi, *buttons):
    """Where the presses would lead. The save holds the shoe, so this is exact until a shuffle."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "config.yaml").write_bytes(pi.read(f"cat {INSTALLED_CONFIG}"))
        (folder / "state").mkdir()
        for name in pi.run(f"ls {SERVICE_FOLDER}/").split():
            (folder / "state" / name).write_bytes(pi.read(f"cat {SERVICE_FOLDER / name}"))
        shots = [f"wait {seconds}\nshot {n}.png" for n, seconds in enumerate(SHOT_WAITS)]
        lines = subprocess.check_output(
            [BLACKJACK, "sim", "--state", "state", "--json", "--script", "-"],
            input="\n".join([*buttons, *shots]),
            cwd=folder,
            text=True,
        ).splitlines()
        pictures = [Image.open(shot).convert("1") for shot in sorted(folder.glob("*.png"))]
    return Forecast(json.loads(lines[-1]), pictures)
