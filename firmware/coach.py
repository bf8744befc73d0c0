"""The analyser, kept off the loop. NumPy is loaded on the worker, and only once it is wanted."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial
from importlib import import_module
from typing import TypeVar

from engine.game import Game
from engine.money import Cents
from engine.position import Advice, Decision, Position
from engine.round import Phase
from engine.rules import Action, Rules
from engine.table import Table
from hal.board import Worker

log = logging.getLogger(__name__)
Q = TypeVar("Q")
T = TypeVar("T")

_TIE = 1e-9


class Coach:
    """A question returns None until its answer is ready, which wakes the loop."""

    def __init__(self, worker: Worker, *, enabled: bool) -> None:
        self._worker = worker
        self._advice = lru_cache(maxsize=8)(lambda position: self._ask(_advise, position))
        self._return = lru_cache(maxsize=2)(lambda rules: self._ask(_player_return, rules))
        self._warm = False
        self.enabled = enabled

    def advice(self, position: Position) -> Advice | None:
        return _answer(self._advice(position))

    def is_thinking(self, position: Position) -> bool:
        return not self._advice(position).done()

    def player_return(self, rules: Rules) -> float | None:
        return _answer(self._return(rules))

    def watch(self, table: Table, action: Action, amount: Cents | None) -> None:
        """Note a play that is about to be made, so that its grade is saved along with it."""
        if self.enabled:
            for_less = None if amount == table.most_to_double else amount
            table.game.ungraded += (Decision(table.position, action, for_less),)
            self.grade(table.game)

    def grade(self, game: Game) -> None:
        """Enter in the record those of its decisions that have been worked out."""
        while game.ungraded and not self.is_thinking(game.ungraded[0].position):
            decision, game.ungraded = game.ungraded[0], game.ungraded[1:]
            if advice := self.advice(decision.position):
                shortfall = advice.values[advice.best] - advice.values[decision.action]
                game.decisions += 1
                game.right_decisions += decision.amount is None and shortfall < _TIE

    def catch_up(self, table: Table, *, expect_a_play: bool) -> None:
        """Start and collect background work. Call it after drawing, so that frames come first."""
        if not self._warm:
            self._warm = True
            self._ask(import_module, "engine.odds.coach")
        self.grade(table.game)
        if expect_a_play and table.phase is not Phase.BETTING:
            self._advice(table.position)

    def _ask(self, work: Callable[[Q], T], question: Q) -> Future[T]:
        future = self._worker.submit(partial(work, question))
        future.add_done_callback(_log_failure)
        return future


def _answer(future: Future[T]) -> T | None:
    return future.result() if future.done() and not future.exception() else None


def _log_failure(future: Future[T]) -> None:
    if error := future.exception():
        log.error("The coach failed; the game goes on without its answer.", exc_info=error)


def _advise(position: Position) -> Advice:
    from engine.odds.coach import advise

    return advise(position)


def _player_return(rules: Rules) -> float:
    from engine.odds.edge import player_return

    return player_return(rules)
