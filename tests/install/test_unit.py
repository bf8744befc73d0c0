"""What can be known of the unit and the installer without running them; tests/vm runs them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from firmware.config.location import INSTALLED_CONFIG

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNIT = (SYSTEMD / "blackjack.service").read_text()
RULES = (SYSTEMD / "99-blackjack.rules").read_text()
INSTALLER = (SYSTEMD / "install.sh").read_text()

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


def setting(key):
    return " ".join(re.findall(rf"^{key}=(.*)", UNIT, re.MULTILINE)).split()


def analyze(folder, unit, *arguments):
    copy = folder / "blackjack.service"
    copy.write_text(unit.replace(setting("ExecStart")[0], shutil.which("true")))
    return subprocess.run(["systemd-analyze", *arguments, copy], capture_output=True, text=True)


@needs_systemd
def test_systemd_knows_every_key_and_would_notice_a_misspelt_one(tmp_path):
    verify = ("verify", "--recursive-errors=no")
    result = analyze(tmp_path, UNIT, *verify)
    assert result.returncode == 0, result.stderr
    assert analyze(tmp_path, UNIT.replace("WatchdogSec", "WatchdogSecs"), *verify).returncode != 0


@needs_systemd
def test_the_exposure_is_at_most_one_in_ten(tmp_path):
    result = analyze(tmp_path, UNIT, "security", "--offline=true", "--threshold=10")
    assert result.returncode == 0, result.stdout


def test_the_installer_makes_the_groups_that_the_unit_joins_and_the_rules_grant():
    made = re.search(r"for group in (.*); do", INSTALLER)[1].split()
    assert made == setting("SupplementaryGroups") == re.findall(r'GROUP="(\w+)"', RULES)


def test_the_unit_the_installer_and_the_commands_agree_on_the_config():
    assert setting("ExecStart")[1:] == ["run", "--config", INSTALLED_CONFIG.as_posix()]
    assert f"\nCONFIG={INSTALLED_CONFIG.as_posix()}\n" in INSTALLER
