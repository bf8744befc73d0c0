import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image, ImageColor

from firmware.cli import main
from firmware.cli.odds import simulate
from firmware.cli.odds.layout import COLOURS

SIX_DECKS = {
    "decks": 6,
    "dealer_hits_soft_17": False,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": False,
}


@pytest.fixture
def odds(tmp_path):
    def run(*arguments, status=0, **table):
        config = tmp_path / "config.yaml"
        config.write_text("table:\n" + "".join(f"  {key}: {to}\n" for key, to in table.items()))
        result = CliRunner().invoke(main, ["odds", *map(str, arguments), "--config", str(config)])
        assert result.exit_code == status, result.output
        if status:
            return result.stderr
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


def test_edge(odds):
    percent = odds("edge", "--json", **SIX_DECKS)["player_return_percent"]
    assert percent == pytest.approx(-0.402862, abs=0.0001)
    text = odds("edge", **SIX_DECKS)
    assert all(words in text for words in ("fresh shoe", "-0.403%", "house keeps $0.40"))
    assert "favours the player" in odds("edge")


def test_chart(odds):
    chart = odds("chart", "--json")
    assert (chart["hard"]["16"]["10"], chart["pairs"]["A,A"]["A"]) == ("R", "P")
    assert chart["legend"]["Ds"] == "double, else stand"
    assert "Decline insurance" in odds("chart", insurance=True)


def test_the_poster_is_a4_and_shows_only_the_moves_allowed(odds, tmp_path):
    odds("chart", "--png", tmp_path / "chart.png", surrender=False)
    with Image.open(tmp_path / "chart.png") as poster:
        millimetres = [round(25.4 * side / poster.info["dpi"][0]) for side in poster.size]
        colours = {colour for _, colour in poster.getcolors()}
    assert millimetres == [210, 297]
    missing = [move for move, colour in COLOURS.items() if ImageColor.getrgb(colour) not in colours]
    assert missing == ["surrender"]


def test_a_poster_that_cannot_be_written(odds, tmp_path):
    assert "cannot write" in odds("chart", "--png", tmp_path / "missing" / "chart.png", status=2)
    assert "a PNG file" in odds("chart", "--png", tmp_path / "chart.pdf", status=2)


@pytest.mark.parametrize("player", ["T 6", "10,6", "ks 6h", "Q6"])
def test_hand(odds, player):
    answer = odds("hand", "--player", player, "--dealer", "J", "--json")
    known = {"stand": -0.542951854, "hit": -0.506929243, "double": -1.013858485, "surrender": -0.5}
    assert answer == {"best": "surrender", "values": pytest.approx(known)}


@pytest.mark.parametrize("decks", [1, "infinite"])
def test_unseen_cards_take_the_place_of_the_configured_shoe(odds, decks):
    cards = "--player", "6 6", "--dealer", "9", "--unseen", "24 24 24 24 24 22 24 24 23 96"
    assert odds("hand", *cards, "--json", decks=decks)["values"]["hit"] == pytest.approx(
        -0.34715465
    )


def test_21_stands_and_is_a_blackjack_only_before_a_split(odds):
    cards = "hand", "--player", "A K", "--dealer", "9"
    assert odds(*cards, "--json") == {"best": "stand", "values": {"stand": 1.5}}
    assert odds(*cards, "--json", "--splits", 1)["values"]["stand"] < 1
    assert "stand (best)" in odds(*cards)


@pytest.mark.parametrize(
    ("player", "dealer", "more", "message"),
    [
        ("8", "T", (), "two cards or more"),
        ("8 X", "T", (), "'X' is not a card"),
        ("16", "T", (), "'16' is not a card"),
        ("8 8", "T 5", (), "one card"),
        ("T 8 8", "T", (), "bust"),
        ("A A A A", "A", (), "only 4 in 1 deck"),
        ("8 8", "T", ("--splits", 4), "allows 3"),
        ("8 8", "T", ("--unseen", "4 4 4"), "ten whole numbers"),
        ("8 8", "T", ("--unseen", "4 4 4 4 4 4 4 4 4 -1"), "ten whole numbers"),
        ("8 8", "T", ("--unseen", "0 0 0 0 0 0 0 0 0 0"), "at least one card"),
        ("8 8", "T", ("--unseen", "3 0 0 0 0 0 0 0 0 0"), "dealer has blackjack"),
        ("8 8", "T", ("--unseen", "99 0 0 0 0 0 0 0 0 9"), "only 32 in 8 decks"),
    ],
)
def test_impossible_hands(odds, player, dealer, more, message):
    assert message in odds("hand", "--player", player, "--dealer", dealer, *more, status=2)


def test_rules(odds):
    table = {"max_splits": 0, "hit_split_aces": False, "resplit_aces": False}
    report = odds("rules", "--json", **table)
    changes = {(row["setting"], row["value"]): row for row in report["changes"]}
    assert ("max_splits", 0) not in changes
    assert changes["max_splits", 3]["change_percent"] == pytest.approx(0.512207, abs=0.0001)
    text = odds("rules", "--rounds", 100, "--jobs", 1, **table)
    assert all(words in text for words in ("Wins", "blackjack_pays: 6:5", "█"))


def test_a_seed_gives_the_same_rounds_whatever_the_jobs(odds, monkeypatch):
    monkeypatch.setattr(simulate, "_BATCH", 100)
    alone, shared, other = (
        odds("simulate", "--rounds", 1234, "--seed", seed, "--jobs", jobs, "--json")
        for seed, jobs in [(7, 1), (7, 2), (8, 1)]
    )
    assert alone == shared
    assert alone["player_return_percent"] != other["player_return_percent"]
    assert sum(alone[f"{end}_percent"] for end in ("win", "push", "loss")) == pytest.approx(100)


def test_a_single_round_can_be_simulated(odds):
    assert "1 round by the chart" in odds("simulate", "--rounds", 1)


def test_perfect_memory_of_a_fresh_shoe_is_the_exact_edge(odds):
    report = odds("perfect", "--json", shuffle_every_round=True, **SIX_DECKS)
    assert report["player_return_percent"] == pytest.approx(-0.402862, abs=0.0001)
    assert report["standard_error_percent"] == pytest.approx(0)
    assert "earns nothing" in odds("perfect", decks="infinite", max_splits=0)


def test_perfect_memory_plays_until_it_is_sure_enough(odds):
    table = {"reshuffle_at": 43, "max_splits": 0}
    report = odds("perfect", "--json", "--seed", 1, "--jobs", 1, "--error", 0.1, **table)
    assert 0 < report["standard_error_percent"] <= 0.1
    assert report["spread_standard_error_percent"] <= 0.1
    assert report["spread_return_percent"] > report["player_return_percent"]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_stops_every_worker_without_a_traceback(tmp_path):
    program = """
from firmware.cli import main
from firmware.cli.odds import simulate

real = simulate.play_tables
simulate.play_tables = lambda *given: real(*given[:-1], lambda share: print(flush=True))
main(["odds", "simulate", "--rounds", "1000000000", "--jobs", "2"])
"""
    with subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when the workers have gone too.
        _, errors = process.communicate(timeout=60)
    assert errors.split() == [b"Aborted!"]
