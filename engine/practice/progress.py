"""One student's record in each drill. It is saved, so it is kept small."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.game import Count

SITTINGS_KEPT = 10
HIGHEST_LEVEL = 99
_MOST_MISSES = 99
_MOST_RIGHTS_NEEDED = 5
_CLEAR_CHANGE_IN_PERCENT = 5

Level = Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]
HandName = Annotated[
    str, Meta(pattern=r"\A(Insurance|(Soft |[A0-9]{1,2},)?[A0-9]{1,2} v [A0-9]{1,2})\Z")
]
Trend = Literal["improving", "steady", "slipping"]


class Drill(StrEnum):
    STRATEGY = "strategy"
    COUNTING = "counting"
    TRUE_COUNT = "true_count"
    INDEX_PLAYS = "index_plays"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


RIGHT_IN_A_ROW_TO_RISE = {
    Drill.STRATEGY: 10,
    Drill.COUNTING: 1,
    Drill.TRUE_COUNT: 5,
    Drill.INDEX_PLAYS: 8,
}
MISSED_HANDS_KEPT = {Drill.STRATEGY: 7, Drill.INDEX_PLAYS: 3}


class SittingResult(Struct, frozen=True, array_like=True):
    level: Level
    """At its end."""
    right_percent: Annotated[int, Meta(ge=0, le=100)]


class Misses(Struct, frozen=True, array_like=True):
    times: Annotated[int, Meta(ge=1, le=_MOST_MISSES)]
    rights_needed: Annotated[int, Meta(ge=1, le=_MOST_RIGHTS_NEEDED)]
    """Before the hand counts as learnt."""


class DrillRecord(Struct, array_like=True):
    level: Level = 1
    streak: Count = 0
    best_streak: Count = 0
    asked: Count = 0
    right: Count = 0
    sittings: Annotated[list[SittingResult], Meta(max_length=SITTINGS_KEPT)] = []
    """Oldest first."""
    missed: Annotated[dict[HandName, Misses], Meta(max_length=max(MISSED_HANDS_KEPT.values()))] = {}
    """The hands that are not yet learnt, in the order in which they were last missed."""

    def __post_init__(self) -> None:
        if not self.streak <= self.best_streak <= self.right <= self.asked:
            raise ValueError("these counts of answers are impossible")

    @property
    def right_percent(self) -> int | None:
        """Rounded down, so that 100 means no miss at all."""
        return 100 * self.right // self.asked if self.asked else None

    @property
    def weakest_hands(self) -> list[tuple[str, int]]:
        """Each with how often it was missed: the most missed first, and then the latest."""
        latest_first = [(hand, misses.times) for hand, misses in reversed(self.missed.items())]
        return sorted(latest_first, key=lambda weak: -weak[1])

    @property
    def trend(self) -> Trend | None:
        """The later half of the sittings against the earlier half. None until there are two.

        The level decides first, since a student who goes up meets harder questions and misses more.
        """
        half = len(self.sittings) // 2
        if not half:
            return None
        earlier, later = self.sittings[:half], self.sittings[-half:]
        levels = _median([s.level for s in later]) - _median([s.level for s in earlier])
        if abs(levels) >= 1:
            return "improving" if levels > 0 else "slipping"
        before = _median([sitting.right_percent for sitting in earlier])
        after = _median([sitting.right_percent for sitting in later])
        if abs(after - before) >= _CLEAR_CHANGE_IN_PERCENT:
            return "improving" if after > before else "slipping"
        return "steady"

    def count_answer(self, drill: Drill, top_level: int, *, right: bool) -> None:
        """A run of right answers goes up a level, and a miss that follows a miss goes down one.

        A level above `top_level` was reached at another table, and only going down changes it.
        """
        to_rise = RIGHT_IN_A_ROW_TO_RISE[drill]
        self.asked += 1
        if right:
            self.right += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            if self.streak % to_rise == 0 and self.level < min(top_level, HIGHEST_LEVEL):
                self.level += 1
        else:
            # Where one right answer is enough to go up, one miss is enough to go down.
            if self.streak == 0 or to_rise == 1:
                self.level = max(1, min(self.level, top_level) - 1)
            self.streak = 0

    def note_miss(self, hand: str, hands_kept: int) -> None:
        """The more often a hand is missed, the more right answers it takes to be learnt."""
        before = self.missed.pop(hand, None)
        times = min(before.times + 1, _MOST_MISSES) if before else 1
        while len(self.missed) >= hands_kept:
            least_missed, _ = self.weakest_hands[-1]
            del self.missed[least_missed]
        self.missed[hand] = Misses(times, min(times + 1, _MOST_RIGHTS_NEEDED))

    def note_right(self, hand: str) -> None:
        misses = self.missed.get(hand)
        if misses is None:
            return
        if misses.rights_needed == 1:
            del self.missed[hand]
        else:
            self.missed[hand] = Misses(misses.times, misses.rights_needed - 1)


def _median(figures: list[int]) -> float:
    """Unlike a mean, it is not upset by one sitting of a single answer."""
    # Importing `statistics` would add several milliseconds to the cabinet's start.
    import statistics

    return statistics.median(figures)
