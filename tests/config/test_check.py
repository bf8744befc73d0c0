import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware.cli import main
from firmware.config import location
from firmware.config.location import find_config

TIGHT = """\
table:
  decks: 6
  blackjack_pays: 6 to 5
cabinet:
  dim_after: off
  service_code: up up down hit
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(location, "INSTALLED_CONFIG", tmp_path / "installed.yaml")
    return location.INSTALLED_CONFIG


def check(*options):
    return CliRunner().invoke(main, ["check", *options])


def test_the_order_in_which_configs_are_found(path, installed):
    assert find_config(None) is None
    installed.touch()
    assert find_config(None) == installed
    path.touch()
    assert find_config(None) == Path("config.yaml")
    assert find_config(Path("other.yaml")) == Path("other.yaml")


def test_json_uses_the_files_own_names(path):
    path.write_text(TIGHT)
    report = json.loads(check("--json").stdout)
    assert report["table"]["blackjack_pays"] == "6:5"
    assert report["betting"]["min_bet"] == 10
    assert report["cabinet"]["service_code"] == ["up", "up", "down", "hit"]
    assert -2.5 < report["odds"]["player_return_percent"] < -1


def test_the_report_is_itself_the_same_config(read):
    config = read(TIGHT)
    report = check().stdout
    assert "The house keeps $1." in report
    assert read(report) == config


def test_a_table_that_favours_the_player_is_called_out(path):
    path.write_text("table:\n  blackjack_pays: 2:1")
    assert "favours the player" in check().stdout


def test_with_no_file_it_says_so():
    assert "no config file" in check().stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [((), "config.yaml, line 2: table.decks"), (("--config", "gone.yaml"), "no such file")],
)
def test_a_mistake_goes_to_stderr_with_status_2(path, options, message):
    path.write_text("table:\n  decks: 9")
    result = check("--json", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_loading_a_good_config_imports_nothing_heavy(path):
    path.write_text(TIGHT)
    program = (
        "import sys; from firmware.cli.options import load_config; load_config(None);"
        "print({'difflib', 'numpy', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
