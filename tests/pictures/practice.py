"""The gallery's pictures of practice."""

from engine.practice.progress import Drill, DrillRecord, Misses, SittingResult
from tests.firmware.student import Student


def practice_gallery(driver):
    student = Student(driver=driver, decks=6, reshuffle_at=78)
    yield "practice", student.menu("Practice")
    yield from _strategy(student)
    yield from _counting(student)
    yield from _true_count(student)
    yield from _index_plays(student)
    yield from _progress(student)


def _strategy(student):
    yield "strategy", student.open(Drill.STRATEGY)
    yield "strategy-right", student.answer("++++")
    yield "strategy-wrong", student.answer("-")


def _counting(student):
    yield "counting-start", student.open(Drill.COUNTING)
    student.go_on().wait(1.5)
    yield "counting", student
    student.wait(10)
    yield "counting-ask", student.taps("up up")
    yield "counting-answer", student.open(Drill.COUNTING, level=5).answer()
    yield "counting-pairs", student.go_on()
    student.open(Drill.COUNTING, level=12).go_on()
    while len(student.sees["page"][2].split()) < 3:
        student.wait(0.4)
    student.wait(0.2)
    yield "counting-hands", student


def _true_count(student):
    yield "true-count-start", student.open(Drill.TRUE_COUNT)
    yield "true-count", student.go_on().taps("up up")
    yield "true-count-level", student.taps("down down").answer("+++++")
    yield "true-count-wrong", student.open(Drill.TRUE_COUNT, level=4).answer("+-")
    yield "true-count-gauge", student.open(Drill.TRUE_COUNT, level=5).answer("++")


def _index_plays(student):
    yield "index-lesson", student.open(Drill.INDEX_PLAYS)
    yield "index-lesson-for-longer-hands", student.taps("hit")
    yield "index-play", student.go_on()
    yield "index-wrong", student.answer("+-")


def _progress(student):
    student.close_menus()
    results = zip([1, 1, 2, 2, 3, 3, 3, 4], [55, 68, 62, 80, 74, 85, 91, 96], strict=True)
    sittings = [SittingResult(*result) for result in results]
    missed = {"Soft 18 v 10": Misses(4, 5), "12 v 3": Misses(2, 3), "9,9 v 7": Misses(1, 2)}
    student.saved.progress.records[Drill.STRATEGY] = DrillRecord(
        4, 3, 27, 412, 321, sittings, missed
    )
    yield "progress", student.menu("Practice", "Progress")
    yield "progress-new", student.taps("down")
    yield "weakest-hands", student.taps("down down")
    yield "start-over", student.taps("stand").choose("Start over")
