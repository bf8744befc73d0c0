"""Whole rounds, through the buttons."""

import csv
import json
from pathlib import Path

import pytest

from tests.firmware.player import Player

with Path(__file__).with_name("rounds.csv").open() as file:
    KNOWN_ROUNDS = list(csv.DictReader(file))


def take(player, action):
    if action == "surrender":
        player.taps("down").choose("Surrender")
    elif action.startswith("double:"):
        player.taps("down").choose("Double for less")
        player.taps("down " * (player.sees["amount"] - int(action[7:])) + "double")
    else:
        player.taps("double" if action == "insure" else action)
        if player.screen == "amount":
            player.taps("double")


@pytest.mark.parametrize("row", KNOWN_ROUNDS, ids=lambda row: row["case"])
def test_known_round(row):
    rules = {key: json.loads(value) for key, value in (s.split("=") for s in row["table"].split())}
    cards = " ".join(rank + "S" for rank in row["cards"].split())
    money = {"min_bet": int(row["bet"]), "starting_bankroll": int(row["bankroll"])}
    player = Player(cards, decks="infinite", **money, **rules).taps("hit")
    for action in row["actions"].split():
        take(player, action)
    sees = player.sees
    assert sees["screen"] == "result"
    assert [hand["outcome"] for hand in sees["hands"]] == row["outcomes"].split()
    assert sees["net"] == float(row["net"])
    assert sees["bankroll"] == int(row["bankroll"]) + float(row["net"])


def test_a_dead_button_says_why():
    player = Player("8S 9H 7D 7C").taps("hit split")
    assert player.sees["message"] == "NOT A PAIR"


def test_double_opens_the_amount_when_the_bankroll_is_short():
    player = Player("6S 9H 5D 7C", starting_bankroll=14).taps("hit double")
    assert (player.screen, player.sees["amount"]) == ("amount", 4)
    assert player.taps("up down down down down").sees["amount"] == 1
    assert player.taps("stand").screen == "hand"
    assert player.sees["bankroll"] == 4


def test_more_lists_only_what_is_legal():
    player = Player("2S 9H 3D 7C 4H").taps("hit down")
    assert player.sees["menu"]["items"] == ("Back", "Surrender", "Double for less")
    assert "down" not in player.taps("hit hit").sees["buttons"]


def test_the_last_dollar_leads_to_game_over_and_a_new_game():
    player = Player("TS TH 6D 9C", starting_bankroll=15).taps("hit stand")
    assert player.screen == "result"
    for _ in range(8):
        player.jab("hit")
        player.wait(0.3)
    sees = player.sees
    assert (sees["screen"], sees["bankroll"], sees["record"]["lost"]) == ("game_over", 5, 1)
    sees = player.taps("hit").sees
    assert (sees["screen"], sees["bankroll"], sees["record"]["lost"]) == ("bet", 15, 0)


def test_lamps_follow_the_live_buttons():
    player = Player("8S 9H 7D 7C")
    assert player.machine.lamps.lit == {"up", "hit", "split"}
    assert player.taps("hit").machine.lamps.lit == {"down", "hit", "stand", "double"}
