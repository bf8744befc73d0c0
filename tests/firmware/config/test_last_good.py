"""A file that has lost its settings, or is lost itself, costs the cabinet none of them."""

import pytest

from firmware.config import location
from firmware.config.location import find_config
from firmware.config.watch import ConfigWatch
from tests.firmware.player import Player

MISHAPS = {
    "empty": (lambda path: path.write_text(""), "the file is empty"),
    "blank": (lambda path: path.write_text(" \r\n\t\n", "utf-16"), "the file is empty"),
    "nul": (lambda path: path.write_bytes(bytes(333)), "a failed write"),
    "missing": (lambda path: path.unlink(), "no such file"),
    "misnamed": (lambda path: path.rename("config.yml"), "rename config.yml"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(location, "INSTALLED_CONFIG", tmp_path / "installed.yaml")


def restart(player):
    player.watch = ConfigWatch(find_config(None))
    return player.pull_the_plug()


@pytest.mark.parametrize(("mishap", "words"), MISHAPS.values(), ids=MISHAPS)
def test_the_settings_stay_with_a_notice_until_the_file_is_back(path, mishap, words):
    path.write_text("betting: {min_bet: 25}")
    player = Player(watch=ConfigWatch(path))
    mishap(path)
    player.wait(5)
    for _ in range(3):
        assert player.sees["bet"] == 25
        assert words in player.sees["message"]
        assert player.sees["message"].endswith("Using the last good settings.")
        restart(player)
    path.write_text("table:")
    player.wait(5)
    assert (player.sees["bet"], words in player.sees["message"]) == (10, False)


@pytest.mark.parametrize("mishap", ["empty", "blank", "missing"])
def test_with_no_settings_to_lose_it_is_just_the_defaults(path, mishap):
    path.touch()
    MISHAPS[mishap][0](path)
    player = Player(watch=ConfigWatch(find_config(None)))
    for _ in range(2):
        assert (player.sees["bet"], "config" in player.sees["message"]) == (10, False)
        restart(player)
