"""The end of a game, and its place in the top ten."""

from copy import copy

from firmware.animation import cues
from firmware.animation.session import TableSession
from firmware.save.state import UNNAMED, SavedState
from firmware.screens.entry import InitialsEntry
from firmware.screens.information import record_page
from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stack import ScreenStack
from firmware.view import Picture
from hal.board import Button, Buzzer


class GameOver(Screen):
    name = "game_over"

    def __init__(self, stack: ScreenStack, saved: SavedState, buzzer: Buzzer) -> None:
        self._stack, self._saved, self._buzzer = stack, saved, buzzer
        self.session, self._game = TableSession(copy(saved.table)), saved.table.game
        self._score = saved.end_game()
        self._shown = False

    def advance(self, now: float, durable: bool) -> None:
        if durable and not self._shown:
            self._shown = True
            self._buzzer.play(cues.WIN if self._score else cues.GAME_OVER)

    def keys(self) -> Keys:
        return {Button.HIT: Key("NEXT", self._go_on, commits=True)}

    def picture(self, now: float) -> Picture:
        return record_page("GAME OVER", self._game)

    def _go_on(self) -> None:
        stack, score = self._stack, self._score
        if score is None:
            stack.home("NEW GAME")
            return
        place = next(n for n, other in enumerate(self._saved.scores, 1) if other is score)

        def name(initials: str) -> None:
            self._saved.name_score(score, initials)
            stack.home(f"{initials} IS NO. {place}. NEW GAME")

        if score.initials == UNNAMED:
            stack.push(InitialsEntry(stack, f"High score: no. {place}", name))
        else:
            name(score.initials)
