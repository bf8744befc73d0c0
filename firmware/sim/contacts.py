"""Works the mock's buttons slowly enough for the debouncer, however fast the input comes."""

import math
from collections import deque

from hal.board import Button
from hal.debounce import PRESS_SECONDS, RELEASE_SECONDS
from hal.mock import MockMachine

_MARGIN_SECONDS = 0.003


class Contacts:
    """One queue for all the buttons, so that taps keep their order and never overlap."""

    def __init__(self, machine: MockMachine) -> None:
        self._machine = machine
        self._now = machine.board.clock.now
        self._waiting: deque[tuple[Button, bool]] = deque()
        self._settled_at = -math.inf

    def press(self, button: Button) -> None:
        self._waiting.append((button, True))

    def release(self, button: Button) -> None:
        self._waiting.append((button, False))

    def tap(self, button: Button) -> None:
        self.press(button)
        self.release(button)

    def advance(self) -> float:
        """Make the edges that are due. Returns the seconds until the next one, if any."""
        while self._waiting:
            if (wait := self._settled_at - self._now()) > 0:
                return wait
            button, pressed = self._waiting.popleft()
            (self._machine.press if pressed else self._machine.release)(button)
            stable_for = PRESS_SECONDS if pressed else RELEASE_SECONDS
            self._settled_at = self._now() + stable_for + _MARGIN_SECONDS
        return math.inf
