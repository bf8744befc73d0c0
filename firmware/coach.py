"""The analyser, kept off the loop. NumPy is loaded on the worker, and only once it is wanted."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial
from importlib import import_module
from typing import TypeVar

from engine.game import Game
from engine.position import Advice, Position
from engine.rules import Action, Rules
from hal.board import Worker

log = logging.getLogger(__name__)
Q = TypeVar("Q")
T = TypeVar("T")

_TIE = 1e-9


class Coach:
    """A question returns None until its answer is ready, which wakes the loop."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._advice = lru_cache(maxsize=8)(lambda position: self._ask(_advise, position))
        self._return = lru_cache(maxsize=2)(lambda rules: self._ask(_player_return, rules))
        self._ungraded: list[tuple[Position, Action | None, Game]] = []
        self._warm = False

    def advice(self, position: Position) -> Advice | None:
        return _answer(self._advice(position))

    def player_return(self, rules: Rules) -> float | None:
        return _answer(self._return(rules))

    def grade(self, position: Position, action: Action | None, game: Game) -> None:
        """None stands for a play that is never the best one."""
        self._ungraded.append((position, action, game))

    def catch_up(self) -> None:
        """Start and collect background work. Call it after drawing, so that frames come first."""
        if not self._warm:
            self._warm = True
            self._ask(import_module, "engine.odds.coach")
        while self._ungraded:
            position, action, game = self._ungraded[0]
            future = self._advice(position)
            if not future.done():
                return
            del self._ungraded[0]
            if advice := _answer(future):
                best = advice.values[advice.best]
                game.decisions += 1
                game.right_decisions += action is not None and advice.values[action] > best - _TIE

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
