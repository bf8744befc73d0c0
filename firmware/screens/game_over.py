"""The end of a game or a challenge: the verdict, initials, and the top ten with the new entries."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import partial

from firmware.animation import cues
from firmware.animation.session import TableSession
from firmware.save.scores import UNNAMED
from firmware.save.snapshot import Score
from firmware.save.state import SavedState
from firmware.screens.entry import InitialsEntry
from firmware.screens.information import Information
from firmware.screens.stack import ScreenStack
from firmware.screens.widgets import Announcement, Page
from firmware.view import RowsView
from hal.board import Buzzer


class GameOver(Announcement):
    name = "game_over"

    def __init__(
        self, stack: ScreenStack, saved: SavedState, information: Information, buzzer: Buzzer
    ) -> None:
        def go_on() -> None:
            new, home = [score] if score else [], partial(stack.home, "NEW GAME")
            sign_scores(stack, saved, new, saved.scores, information.scores, home)

        super().__init__(
            stack, information.record("GAME OVER", saved.table.game), go_on, turns=True
        )
        self.session, self._buzzer = TableSession(copy(saved.table)), buzzer
        score = saved.end_game()
        self._cue = cues.WIN if score else cues.GAME_OVER

    def advance(self, now: float, durable: bool) -> None:
        super().advance(now, durable)
        if durable and self._cue:
            self._buzzer.play(self._cue)
            self._cue = ()


def sign_scores(
    stack: ScreenStack,
    saved: SavedState,
    new: Sequence[Score],
    top_ten: list[Score],
    pages_of: Callable[[Collection[int]], list[Page]],
    then: Callable[[], None],
) -> None:
    """Ask for initials for each new score that has none, and then show where they all stand."""
    places = [next(n for n, kept in enumerate(top_ten) if kept is score) for score in new]
    for score, place in zip(new, places, strict=True):
        if score.initials == UNNAMED:

            def named(initials: str, score: Score = score) -> None:
                saved.name_score(score, initials)
                stack.pop()
                sign_scores(stack, saved, new, top_ten, pages_of, then)

            who = f"P{score.player}: " if score.player else ""
            ordinal = {1: "1st", 2: "2nd", 3: "3rd"}.get(place + 1, f"{place + 1}th")
            stack.push(InitialsEntry(stack, f"{who}{ordinal} in the top ten", named))
            return
    if not top_ten:
        then()
        return
    pages = pages_of(places)
    first = next((n for n, page in enumerate(pages) if isinstance(page, RowsView) and page.lit), 0)
    stack.swap(Announcement(stack, pages[first:] + pages[:first], then, turns=False))
