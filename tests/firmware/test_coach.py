from dataclasses import replace

import pytest

from tests.fakes.held_worker import HeldWorker
from tests.firmware.player import Player


def test_a_hint_gives_every_legal_play_and_leaves_the_buttons_live():
    player = Player("TS KH 6D 7C", coach=True).taps("hit up")
    hint = player.sees["hint"]
    assert hint["best"] == "surrender"
    assert hint["values"] == pytest.approx(
        {"stand": -0.542951854, "hit": -0.506929243, "double": -1.013858485, "surrender": -0.5}
    )
    assert (player.taps("stand").screen, player.sees["hint"]) == ("result", None)


def test_a_hint_knows_neither_the_hole_card_nor_the_order():
    hints = [
        Player(f"TS 9H 6D {rest}", coach=True, seed=seed).taps("hit up").sees["hint"]
        for seed, rest in enumerate(["7C 5H", "KC KH"])
    ]
    assert hints[0] == hints[1] is not None


def test_a_hint_at_the_insurance_prompt():
    player = Player("9S AH 9D 7C", coach=True, insurance=True).taps("hit up")
    expected = {"insure": (3 * 16 / 49 - 1) / 2, "decline": 0}
    assert player.sees["hint"]["values"] == pytest.approx(expected)


def test_a_grade_is_saved_with_its_own_action():
    player = Player("2S 9H 3D 7C 4H KS", coach=True).taps("hit hit")
    syncs = player.card.syncs
    assert player.taps("stand").card.syncs == syncs + 1
    game = player.pull_the_plug().saved.table.game
    assert (game.decisions, game.right_decisions) == (2, 1)
    assert "Played right 50%" in player.menu("Record").page


def test_doubling_for_less_than_one_can_is_not_the_best_play():
    player = Player("6S 6H 5D TC", coach=True).taps("hit down up hit down double")
    assert (player.saved.table.game.decisions, player.saved.table.game.right_decisions) == (1, 0)


class Impatient(Player):
    def fit(self, machine):
        self.coach = HeldWorker()
        workers = iter([machine.board.new_worker(), self.coach])
        return replace(machine.board, new_worker=lambda: next(workers))


def test_a_grade_that_was_not_ready_survives_a_power_cut():
    player = Impatient("TS 6H TD TC", coach=True).taps("hit hit").pull_the_plug().taps("up")
    player.coach.finish()
    player.wait(1)
    game = player.saved.table.game
    assert (game.decisions, game.right_decisions, game.ungraded) == (1, 0, ())


def test_a_coach_that_fails_says_so_and_play_goes_on(caplog):
    player = Impatient("TS 6H TD TC", coach=True).taps("hit up")
    for _, future in player.coach.jobs:
        future.set_exception(MemoryError())
    player.wait(1)
    assert player.sees["message"] == "SORRY, NO HINT"
    assert player.taps("stand").screen == "result"
    assert "The coach failed" in caplog.text
    caplog.clear()


def test_a_slow_coach_holds_nothing_up():
    player = Impatient("TS 6H TD TC", coach=True)
    assert not player.coach.jobs
    assert player.taps("hit up").cabinet.screen.picture(player.now).line == "THINKING..."
    assert player.taps("stand").screen == "result"
    player.coach.finish()
    player.wait(1)
    assert player.saved.table.game.right_decisions == 1


def test_the_operator_can_switch_the_coach_off():
    player = Player("TS 6H TD TC", coach=False).taps("hit up")
    assert ("up" in player.sees["buttons"], player.sees["hint"]) == (False, None)
    assert player.taps("stand").saved.table.game.decisions == 0


def test_the_rules_page_shows_the_house_edge():
    player = Player(
        coach=True, decks=6, resplit_aces=False, hit_split_aces=False, blackjack_pays="6:5"
    )
    assert "House edge 1.89%" in player.menu("Table rules").page
