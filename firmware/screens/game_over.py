"""The end of a game, and its place in the top ten."""

from firmware import cues
from firmware.felt import Felt, felt_of
from firmware.house import UNNAMED
from firmware.screens.books import record_page
from firmware.screens.entry import InitialsEntry
from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stage import Stage
from firmware.view import Picture
from hal.board import Button


def end_game(stage: Stage) -> None:
    stage.home()
    stage.push(GameOver(stage))


class GameOver(Screen):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._game = stage.house.table.game
        self._score = stage.house.end_game()
        self._shown = False

    @property
    def name(self) -> str:
        return "game_over"

    @property
    def felt(self) -> Felt:
        return felt_of(self._game, None)

    def advance(self, now: float, saved: bool) -> None:
        if saved and not self._shown:
            self._shown = True
            self._stage.buzzer.play(cues.WIN if self._score else cues.GAME_OVER)

    def keys(self) -> Keys:
        return {Button.HIT: Key("NEXT", self._go_on, commits=True)}

    def picture(self, now: float) -> Picture:
        return record_page("GAME OVER", self._game)

    def _go_on(self) -> None:
        stage, score = self._stage, self._score
        if score is None:
            stage.home("NEW GAME")
            return
        place = next(n for n, other in enumerate(stage.house.scores, 1) if other is score)

        def name(initials: str) -> None:
            stage.house.name_score(score, initials)
            stage.home(f"{initials} IS NO. {place}. NEW GAME")

        if score.initials == UNNAMED:
            stage.push(InitialsEntry(stage, f"High score: no. {place}", name))
        else:
            name(score.initials)
