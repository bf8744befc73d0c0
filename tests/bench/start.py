"""Process start to first frame, against the bare import of the required libraries."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.firmware.save.test_snapshot import full_cabinet

BARE = "import gpiozero, luma.oled.device, PIL.Image, yaml, time; print(time.process_time())"


def output_of(*arguments):
    # An installed package has its bytecode.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *arguments]
    text = subprocess.check_output(command, stderr=subprocess.DEVNULL, env=env)
    return [float(word) for word in text.split()]


@contextmanager
def cabinet_folder(config, *, full):
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.yaml").write_text(config)
        (folder / "saves").mkdir()
        for file, text in (full_cabinet().card.contents() if full else {}).items():
            (folder / "saves" / file).write_bytes(text)
        yield name


def run_cabinet(folder, presses):
    """Returns the CPU seconds to the first frame and the peak megabytes."""
    return output_of("-m", "tests.bench.bare_pi", folder, str(presses))


def measure():
    shipped = Path("config.yaml").read_text()
    for what, config, full in (
        ("a new cabinet", shipped, False),
        ("ssd1322, a full save", shipped.replace("driver: ssd1309", "driver: ssd1322"), True),
    ):
        with cabinet_folder(config, full=full) as folder:
            trials = [(run_cabinet(folder, 0)[0], output_of("-c", BARE)[0]) for _ in range(9)]
        ours, bare = map(median, zip(*trials, strict=True))
        figures = f"{ours * 1000:.0f} ms against {bare * 1000:.0f}: {ours / bare:.2f}x"
        yield f"start to first frame: {what}", figures, "2.5x, aim 1.5x", ours <= 2.5 * bare
