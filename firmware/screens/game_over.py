"""The end of a game or a challenge: the verdict, initials, and the top ten with the new entries."""

from collections.abc import Callable, Collection, Sequence
from copy import copy

from firmware.animation import cues
from firmware.animation.session import TableSession
from firmware.save.snapshot import Score
from firmware.save.state import UNNAMED, SavedState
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
            new = [("High score", score)] if score else []
            honour(stack, saved, new, saved.scores, information.scores, "NEW GAME")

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


def honour(
    stack: ScreenStack,
    saved: SavedState,
    new: Sequence[tuple[str, Score]],
    top_ten: list[Score],
    pages_of: Callable[[Collection[int]], list[Page]],
    farewell: str = "",
) -> None:
    """Ask for initials for each new score that has none, and then show where they all stand."""
    places = [next(n for n, kept in enumerate(top_ten) if kept is score) for _, score in new]
    for (whose, score), place in zip(new, places, strict=True):
        if score.initials == UNNAMED:

            def named(initials: str, score: Score = score) -> None:
                saved.name_score(score, initials)
                stack.pop()
                honour(stack, saved, new, top_ten, pages_of, farewell)

            stack.push(InitialsEntry(stack, f"{whose}: no. {place + 1}", named))
            return
    stack.home(farewell)
    if top_ten:
        pages = pages_of(places)
        first = next(
            (n for n, page in enumerate(pages) if isinstance(page, RowsView) and page.lit), 0
        )
        pages = pages[first:] + pages[:first]
        stack.push(Announcement(stack, pages, lambda: stack.home(farewell), turns=False))
