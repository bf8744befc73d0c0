from collections import Counter
from random import Random

import pytest

from engine.cards import POINTS
from engine.chart import Square
from engine.counting import IndexPlay
from engine.odds.exact.chart import questions
from engine.practice import counting, true_count
from engine.practice.hands import cards_for
from engine.practice.index_plays import IndexQuiz
from engine.practice.progress import Drill, DrillRecord, SittingResult
from engine.practice.strategy import StrategyQuiz
from engine.round import Hand
from engine.rules import Action, Rules


def strategy_asked(level=1, missed=None, times=1500):
    quiz, rng = StrategyQuiz(questions(Rules()), []), Random(1)
    return Counter(quiz.ask(level, missed or {}, rng).name for _ in range(times))


def test_close_calls_come_up_more_often():
    asked = strategy_asked(times=3000)
    close = sum(asked[f"12 v {upcard}"] for upcard in range(2, 7))
    obvious = sum(asked[f"19 v {upcard}"] for upcard in range(2, 7))
    assert close > 3 * obvious > 0


def test_the_top_level_of_strategy_leaves_out_the_obvious_plays():
    asked = strategy_asked(level=5)
    assert asked["12 v 4"]
    assert not any(name.startswith("19 ") for name in asked)


def test_a_missed_hand_comes_back_at_any_level():
    assert 280 <= strategy_asked(level=5, missed={"19 v 7": 1})["19 v 7"] <= 420


@pytest.mark.parametrize("hand", [(10, 10), (1, 1), (1, 1, 1, 1, 1, 1, 10)])
def test_a_question_is_shown_with_cards_of_its_points(hand):
    cards, upcard = cards_for(hand, 1, Random(0))
    assert (sorted(POINTS[card] for card in cards), POINTS[upcard]) == (list(hand), 1)
    assert len(hand) > 2 or len({*cards, upcard}) == 3


@pytest.mark.parametrize(("level", "size"), [(1, 1), (5, 1), (6, 2), (10, 2)])
def test_counting_turns_single_cards_and_then_pairs(level, size):
    groups = counting.run_at(level, Random(0)).groups
    assert [len(group) for group in groups] == [size] * ((4 + 2 * level) // size)


@pytest.mark.parametrize("level", [11, counting.TOP_LEVEL])
def test_the_highest_levels_of_counting_turn_finished_hands(level):
    for seed in range(30):
        for hand in counting.run_at(level, Random(seed)).groups:
            assert Hand(hand).total >= 17 > Hand(hand[:-1]).total


def true_counts_asked(level, **settings):
    rng = Random(level)
    return [true_count.ask(Rules(**settings), level, None, rng) for _ in range(30)]


@pytest.mark.parametrize("decks", [1, 2, 3, 8])
@pytest.mark.parametrize("cut", [0, 0.3, 0.95])
def test_every_true_count_question_is_one_that_the_shoe_could_give(decks, cut):
    for level in range(1, true_count.TOP_LEVEL + 1):
        for asked in true_counts_asked(level, decks=decks, reshuffle_at=int(cut * 52 * decks)):
            assert abs(asked.running) <= min(asked.cards_left, 52 * decks - asked.cards_left)
            assert asked.answer <= asked.running / (asked.cards_left / 52) < asked.answer + 1


def test_true_count_brings_in_one_difficulty_at_a_time():
    def difficulties(level):
        asked = true_counts_asked(level, decks=6)
        return (
            any(each.running % each.decks_left for each in asked),
            any(each.running < 0 for each in asked),
            any(each.decks_left % 1 for each in asked),
        )

    assert [sum(difficulties(level)) for level in (1, 2, 3, 4)] == [0, 1, 2, 3]


def test_true_count_asks_about_no_depth_behind_the_cut_card():
    asked = true_counts_asked(4, decks=6, reshuffle_at=104)
    assert min(each.decks_left for each in asked) == 2


def index_play(total, index, at_or_above=Action.STAND, below=Action.HIT):
    square, examples = Square("hard", total, 10), ((total - 10, 10),)
    return IndexPlay(square, index, at_or_above, below, Action.HIT, None, examples)


def test_index_plays_are_brought_in_three_at_a_time_in_their_order():
    quiz, rng = IndexQuiz([index_play(total, 2) for total in range(12, 19)], Rules()), Random(0)
    totals = [{sum(quiz.ask(level, {}, rng).hand) for _ in range(100)} for level in (1, 2, 3)]
    assert totals == [set(range(12, 15)), set(range(12, 18)), set(range(12, 19))]
    assert quiz.top_level == 3


def test_a_hand_with_two_indices_has_one_right_answer_at_each_count():
    stand_from_2 = index_play(15, 2)
    surrender_below_1 = index_play(15, 1, Action.HIT, Action.SURRENDER)
    quiz, rng = IndexQuiz([stand_from_2, surrender_below_1], Rules()), Random(0)
    asked = {(each.true_count, each.answer) for each in (quiz.ask(1, {}, rng) for _ in range(200))}
    assert sorted(asked) == list(
        zip(range(-2, 5), ["surrender"] * 3 + ["hit"] + ["stand"] * 3, strict=True)
    )


@pytest.mark.parametrize(
    ("drill", "marks", "level"),
    [
        (Drill.STRATEGY, "+" * 9, 1),
        (Drill.STRATEGY, "+" * 10, 2),
        (Drill.STRATEGY, "+" * 10 + "-+-", 2),
        (Drill.STRATEGY, "+" * 10 + "--", 1),
        (Drill.STRATEGY, "+" * 99, 5),
        (Drill.TRUE_COUNT, "++++-++++", 1),
        (Drill.COUNTING, "+++-", 3),
        (Drill.COUNTING, "--", 1),
    ],
)
def test_levels_rise_and_fall(drill, marks, level):
    record = DrillRecord()
    for mark in marks:
        record.count_answer(drill, top_level=5, right=mark == "+")
    assert record.level == level


@pytest.mark.parametrize(("marks", "level"), [("+", 24), ("+" * 8, 24), ("+-+", 24), ("+--", 18)])
def test_a_table_with_fewer_levels_takes_none_away_until_they_are_lost(marks, level):
    record = DrillRecord(level=24)
    for mark in marks:
        record.count_answer(Drill.INDEX_PLAYS, top_level=19, right=mark == "+")
    assert record.level == level


@pytest.mark.parametrize(("misses", "rights_needed"), [(1, 2), (3, 4), (200, 5)])
def test_a_hand_that_is_missed_more_takes_longer_to_be_learnt(misses, rights_needed):
    record = DrillRecord()
    for _ in range(misses):
        record.note_miss("12 v 3", hands_kept=3)
    for _ in range(rights_needed):
        assert record.weakest_hands == [("12 v 3", min(misses, 99))]
        record.note_right("12 v 3")
    assert not record.weakest_hands


def test_a_new_miss_takes_the_place_of_the_oldest_of_the_least_missed():
    record = DrillRecord()
    for hand in "12 v 2", "12 v 2", "12 v 3", "12 v 4", "12 v 5":
        record.note_miss(hand, hands_kept=3)
    assert record.weakest_hands == [("12 v 2", 2), ("12 v 5", 1), ("12 v 4", 1)]


@pytest.mark.parametrize(
    ("levels", "percents", "trend"),
    [
        ([1], [50], None),
        ([1, 1], [50, 80], "improving"),
        ([1, 1], [80, 50], "slipping"),
        ([5] * 4, [90, 92, 93, 91], "steady"),
        ([5] * 6, [90, 90, 90, 90, 90, 0], "steady"),
        ([1, 2, 3, 4], [95, 90, 85, 80], "improving"),
        ([4, 4, 2, 2], [60, 60, 90, 90], "slipping"),
    ],
)
def test_the_trend_goes_by_the_level_and_then_by_the_share_right(levels, percents, trend):
    assert DrillRecord(sittings=list(map(SittingResult, levels, percents))).trend == trend
