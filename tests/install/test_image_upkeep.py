"""The image's upkeep script, on plain folders in place of the card's two partitions."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UPKEEP = ROOT / "systemd/image/root/usr/lib/blackjack/upkeep.sh"
RELEASED = next(ROOT.glob("tests/**/released_saves/format-1"))
OLD = {"save-a.json": b"old a", "save-b.json": b"old b"}
OLD_CONFIG = {"config.yaml": b"old settings"}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux")


def fill(folder, files):
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_bytes(text)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


BACKUP = contents(RELEASED) | {"config.yaml": b"table:\n  decks: 2\n"}


class Partitions:
    def __init__(self, folder):
        self.folder = folder
        self.card, self.saves = folder / "card", folder / "store/blackjack"
        fill(self.card, OLD_CONFIG)
        fill(self.saves, OLD)
        (folder / "bin").mkdir()
        self.stub("mount", f'echo "$2" >>{folder}/mounts')
        self.stub("sync", "")
        self.stub("journalctl", "")

    def stub(self, command, script):
        (path := self.folder / "bin" / command).write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def start(self, *earlier_news):
        """Returns the news, or None if the power was cut."""
        news = self.folder / "news"
        shutil.rmtree(news, ignore_errors=True)
        fill(news, dict.fromkeys(earlier_news, b""))
        path = f"{self.folder}/bin:{Path(sys.executable).parent}:{os.defpath}"
        command = UPKEEP, self.card, self.saves.parent, news, self.folder / "partition"
        ended = subprocess.run(command, env={"PATH": path}, capture_output=True).returncode
        return None if ended < 0 else set(contents(news)) - set(earlier_news)

    def cut_the_power_at(self, step):
        """Just before that many commands have changed something."""
        for command in ("cp", "mv", "rm", "mkdir"):
            steps = self.folder / "steps"
            self.stub(
                command,
                f"echo >>{steps}; [ $(wc -l <{steps}) != {step} ] || {{ kill -9 $PPID; exit; }}\n"
                f'exec {shutil.which(command)} "$@"',
            )


@pytest.fixture
def pi(tmp_path):
    return Partitions(tmp_path)


def test_without_a_request_the_card_is_never_made_writable(pi):
    fill(pi.card / "backup-1", BACKUP)
    assert pi.start() == set()
    assert not (pi.folder / "mounts").exists()


@pytest.mark.parametrize(
    "ask",
    [
        lambda card: fill(card / "backup", {}),
        lambda card: fill(card / "backup", {".DS_Store": b"finder"}),
        lambda card: (card / "backup").touch(),
        lambda card: (card / "backup.txt").touch(),
    ],
)
def test_a_backup_takes_the_next_number_and_is_made_once(pi, ask):
    fill(pi.card / "backup-9", BACKUP)
    fill(pi.card / "backup-9 copy", BACKUP)
    ask(pi.card)
    assert pi.start() == {"backup-done"}
    assert pi.start() == set()
    assert contents(pi.card / "backup-10") == OLD | OLD_CONFIG
    assert {path.name for path in pi.card.glob("backup*")} == {
        "backup-9",
        "backup-9 copy",
        "backup-10",
    }
    assert (pi.folder / "mounts").read_text().split() == ["remount,rw,sync", "remount,ro"]


def test_the_operators_own_files_are_never_deleted(pi):
    fill(pi.card / "backup", BACKUP)
    assert pi.start() == set()
    (pi.card / "backup.txt").write_text("my notes")
    assert pi.start() == {"backup-done"}
    assert contents(pi.card / "kept-1") == BACKUP
    assert (pi.card / "kept-2").read_text() == "my notes"


def test_a_restore_first_backs_up_what_it_replaces(pi):
    fill(pi.card / "restore", BACKUP)
    assert pi.start() == {"restore-done"}
    assert contents(pi.saves) | contents(pi.card) == BACKUP
    assert contents(pi.card / "backup-1") == OLD | OLD_CONFIG
    assert pi.start() == set()


def test_a_restore_with_no_sound_save_changes_nothing(pi):
    fill(pi.card / "restore", {"save-a.json": BACKUP["save-a.json"][:200], "config.yaml": b""})
    assert pi.start() == {"restore-refused"}
    assert contents(pi.saves) | contents(pi.card) == OLD | OLD_CONFIG


def test_nothing_is_restored_onto_a_damaged_partition(pi):
    fill(pi.card / "restore", BACKUP)
    assert pi.start("saves-damaged") == {"restore-refused"}
    assert contents(pi.card / "restore") == BACKUP


def test_a_card_that_cannot_be_written_keeps_its_game_and_says_so(pi):
    pi.stub("mount", "exit 32")
    pi.stub("blackjack", "")
    fill(pi.card / "restore", BACKUP)
    assert pi.start() == {"card-not-written"}
    assert contents(pi.saves) == OLD


def test_a_restore_that_is_cut_at_any_step_is_finished_at_the_next_start(tmp_path):
    for step in count(1):
        pi = Partitions(tmp_path / str(step))
        pi.stub("blackjack", "")
        fill(pi.card / "restore", BACKUP)
        pi.cut_the_power_at(step)
        if pi.start() is not None:
            break
        pi.start()
        assert contents(pi.saves) | contents(pi.card) == BACKUP
        assert contents(pi.card / "backup-1") == OLD | OLD_CONFIG
        assert not (pi.card / "restore").exists()
    assert step > 10


def test_a_report_holds_the_log_even_if_the_game_cannot_run(pi):
    pi.stub("blackjack", "echo ImportError >&2; exit 1")
    (pi.saves.parent / "log.old").write_text("earlier\n\0\0")
    (pi.saves.parent / "log").write_text("later\n")
    fill(pi.card / "report", {})
    assert pi.start() == {"report-done"}
    report = contents(pi.card / "report-1")
    assert report["log.txt"] == b"earlier\nlater\n"
    assert b"ImportError" in report["doctor.txt"]
