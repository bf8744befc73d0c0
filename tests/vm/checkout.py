"""Copies the working tree into the guest, as a builder would."""

import io
import tarfile

from tests.vm.image import PROJECT

CHECKOUT = "/home/pi/blackjack"
NEEDED = ("pyproject.toml", "README.md", "config.yaml", "engine", "hal", "firmware", "systemd")


def copy_project(pi):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as tar:
        for name in NEEDED:
            tar.add(PROJECT / name, name, filter=without_caches)
    pi.run(f"rm -rf {CHECKOUT}; sudo -u pi mkdir {CHECKOUT}")
    pi.run(f"sudo -u pi tar -xm -C {CHECKOUT}", stdin=archive.getvalue())


def without_caches(member):
    return None if "__pycache__" in member.name else member
