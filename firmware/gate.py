"""The input gate: decides which presses the player meant.

- Only a fresh press acts. Only a key that steps repeats, and only on the screen where it began.
- A press while the screen is busy hurries it and does nothing else. Nothing is queued.
- A guarded key (one that deals, plays a hand or confirms) counts only if its button has been
  quiet, and not on the heels of another press: fingers that land together act once.
"""

import math
from dataclasses import dataclass

from firmware.screens.screen import Screen
from hal.board import Button, Edge
from hal.debounce import PRESS_SECONDS, RELEASE_SECONDS

QUIET_SECONDS = 0.25
CHORD_SECONDS = 0.08
STUCK_SECONDS = 15.0
FIRST_REPEAT_SECONDS = 0.4

# Debouncing reports a release later than a press, and floats round.
_QUIET_AS_REPORTED = QUIET_SECONDS - (RELEASE_SECONDS - PRESS_SECONDS) - 1e-6


@dataclass
class _Hold:
    button: Button
    screen: Screen
    screen_name: str
    due: float
    repeats: int = 0


class Gate:
    def __init__(self, held_at_start: frozenset[Button], now: float) -> None:
        self._last_edge = dict.fromkeys(Button, -math.inf)
        self._down_since = dict.fromkeys(held_at_start, now)
        self._deaf_until = -math.inf
        """No press counts before this, and no guarded one before `_calm_at`."""
        self._calm_at = -math.inf
        self._hold: _Hold | None = None

    @property
    def deadline(self) -> float:
        return self._hold.due if self._hold else math.inf

    @property
    def ready_at(self) -> float:
        """From when any fresh press would count."""
        return max(self._calm_at, max(self._last_edge.values()) + QUIET_SECONDS)

    def stuck(self, now: float) -> list[Button]:
        return [button for button, since in self._down_since.items() if now > since + STUCK_SECONDS]

    def feed(self, edge: Edge, screen: Screen) -> None:
        button, pressed, at = edge
        quiet = at - self._last_edge[button] >= _QUIET_AS_REPORTED
        self._last_edge[button] = at
        if pressed or (self._hold and self._hold.button is button):
            self._hold = None
        if not pressed:
            self._down_since.pop(button, None)
            return
        self._down_since[button] = at
        if screen.busy:
            screen.hurry()
            self._committed(at)
        elif at < self._deaf_until:
            return
        elif (key := screen.keys().get(button)) is None:
            screen.refuse(button)
        elif not key.guarded:
            self._calm_at = max(self._calm_at, at + CHORD_SECONDS)
            if key.repeat:
                self._hold = _Hold(button, screen, screen.name, at + FIRST_REPEAT_SECONDS)
            screen.press(key)
        elif quiet and at >= max(self._calm_at, screen.ready_at):
            self._committed(at)
            screen.press(key)

    def _committed(self, at: float) -> None:
        self._deaf_until, self._calm_at = at + CHORD_SECONDS, at + QUIET_SECONDS

    def repeat(self, now: float, screen: Screen) -> None:
        hold = self._hold
        if hold is None or now < hold.due:
            return
        moved_on = screen is not hold.screen or screen.name != hold.screen_name
        key = screen.keys().get(hold.button)
        if moved_on or key is None or key.repeat is None or hold.button in self.stuck(now):
            self._hold = None
            return
        # Faster at first, then in ever longer strides, so that any range takes seconds to cross.
        key.repeat(max(1, int(1.08 ** (hold.repeats - 30))))
        hold.repeats += 1
        hold.due = now + (0.12 if hold.repeats < 8 else 0.05)
