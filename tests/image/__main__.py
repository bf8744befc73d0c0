"""Runs scenario.py on dist/blackjack.img.xz. docs/image.md says what that shows."""

import argparse
import random
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.image.cabinet import FlashedCabinet
from tests.image.card import Card
from tests.vm.tools import require

DIST = Path(__file__).parents[2] / "dist"
TOOLS = {
    "mcopy": "mtools",
    "fsck.vfat": "dosfstools",
    "debugfs": "e2fsprogs",
    "zstd": "zstd",
    "fdtput": "device-tree-compiler",
    "qemu-system-aarch64": "qemu-system-arm",
}


class ImageFixtures:
    def __init__(self, cabinet, seed):
        self._cabinet = cabinet
        self._seed = seed

    @pytest.fixture
    def cabinet(self):
        return self._cabinet

    @pytest.fixture
    def card(self):
        """Out of the cabinet, which is off."""
        self._cabinet.switch_off()
        return self._cabinet.card

    @pytest.fixture
    def upgrade(self):
        return max(DIST.glob("*.upgrade"))

    @pytest.fixture
    def chance(self):
        return random.Random(self._seed)


def main():
    parser = argparse.ArgumentParser("python -m tests.image", epilog="Other options go to pytest.")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the cuts")
    options, for_pytest = parser.parse_known_args()
    require(TOOLS, parser)
    version = subprocess.check_output(["qemu-system-aarch64", "--version"], text=True)
    if int(re.search(r"version (\d+)", version)[1]) < 10:
        parser.error("this needs QEMU 10; on Debian 12, install it from bookworm-backports")
    if not (image := DIST / "blackjack.img.xz").exists():
        parser.error("first run: make image")

    print(f"Cutting the power with --seed {options.seed}")
    folder = Path(mkdtemp(prefix="blackjack-card-"))
    cabinet = FlashedCabinet(Card(image, folder / "card.img"), folder)
    scenario = str(Path(__file__).with_name("scenario.py"))
    try:
        fixtures = ImageFixtures(cabinet, options.seed)
        status = pytest.main(
            [scenario, "-x", "-v", "-rP", "--tb=short", "--durations=5", *for_pytest], [fixtures]
        )
    finally:
        cabinet.switch_off()
    if status:
        print(f"The card, the console's log and the last pictures are in {folder}")
        with suppress(AssertionError):  # The partition may be the one that was wrecked.
            print(cabinet.log())
    else:
        shutil.rmtree(folder)
    return status


sys.exit(main())
