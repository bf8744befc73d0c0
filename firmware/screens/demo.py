"""The demo hand. It has a table, a shoe and a generator of its own, and saves nothing."""

from random import Random

from engine.round import Phase
from engine.rules import Action
from engine.table import Table
from firmware.beats import beats_for
from firmware.felt import felt_of, stake_in_view
from firmware.playback import Playback
from firmware.screens.stage import Stage
from firmware.view import Picture, TableView

_THINK_SECONDS = 1.4
_RESULT_SECONDS = 3.0


class Demo:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._config = config = stage.house.config
        self._table = Table(config.table, config.betting, Random(stage.clock.now()))
        self._play(Action.DEAL, stage.clock.now())

    def advance(self, now: float) -> bool:
        over = self._table.phase is Phase.BETTING
        if not self._playback.finished:
            self._playback.advance(now, saved=True)
            self._rests_until = now + (_RESULT_SECONDS if over else _THINK_SECONDS)
        if self._playback.finished and not over:
            # Asked throughout the rest, so that the coach's answer is there when it ends.
            action = self._choose()
            if now >= self._rests_until:
                self._play(action, now)
        return not over or now < self._rests_until

    def picture(self, now: float) -> Picture:
        felt, motion = self._playback.felt, self._playback.motion(now)
        return TableView(felt, stake_in_view(felt), self._caption, motion=motion)

    def deadline(self, now: float) -> float:
        return self._rests_until if self._playback.finished else self._playback.deadline(now)

    def _choose(self) -> Action:
        position = self._table.position
        if self._config.cabinet.coach and (advice := self._stage.coach.advice(position)):
            return advice.best
        # With no coach, the beginner's rule: draw to 17 against a strong card, else to 12.
        assert self._table.round
        total = self._table.round.hands[self._table.round.active].total
        draws = total < (12 if 2 <= position.upcard <= 6 else 17)
        wishes = (Action.DECLINE, Action.HIT if draws else Action.STAND, Action.STAND)
        return next(action for action in wishes if action in position.legal)

    def _play(self, action: Action, now: float) -> None:
        table = self._table
        felt, events = felt_of(table.game, table.round), table.act(action)
        assert table.round
        beats = beats_for(felt, events, table.game, table.round)
        self._playback = Playback(felt, beats, self._config.cabinet.pace)
        self._playback.advance(now, saved=True)
        self._rests_until = now + _THINK_SECONDS
        self._caption = "DEMO" if action is Action.DEAL else f"DEMO: {action.upper()}"
