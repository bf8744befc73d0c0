"""The input gate: decides which presses the player meant.

A key that commits (it deals, plays a hand or confirms) counts only when both of these hold:

- What it answers has been in view for a moment. A quicker press was aimed at something earlier.
- It is the first press of its run to act. A run is presses of one button in quick succession, so
  drumming acts once, as soon as it can.

Other keys act at once, unless their run has committed. Nothing is ever queued.
"""

import math
from dataclasses import dataclass

from firmware.screens.screen import Key, Screen
from hal.board import Button, Edge

IN_VIEW_SECONDS = 0.2
RUN_SECONDS = 0.45
CHORD_SECONDS = 0.08
"""Fingers that land this close together act once."""
STUCK_SECONDS = 15.0
FIRST_REPEAT_SECONDS = 0.4


@dataclass
class _Run:
    pressed_at: float = -math.inf
    acted_at: float = -math.inf
    committed: bool = False


@dataclass
class _Hold:
    button: Button
    screen: Screen
    due: float
    repeats: int = 0


class Gate:
    def __init__(self, held_at_start: frozenset[Button], now: float) -> None:
        self._runs = {button: _Run() for button in Button}
        self._last_to_act = _Run()
        self._down_since = dict.fromkeys(held_at_start, now)
        self._hold: _Hold | None = None

    @property
    def deadline(self) -> float:
        return self._hold.due if self._hold else math.inf

    def ready_at(self, screen: Screen) -> float:
        """From when any fresh press would count."""
        delay = max((key.delay for key in screen.keys().values()), default=0)
        runs_end = max(run.pressed_at for run in self._runs.values()) + RUN_SECONDS
        return max(runs_end, screen.shown_at + delay + IN_VIEW_SECONDS)

    def stuck(self, now: float) -> list[Button]:
        return [button for button, since in self._down_since.items() if now > since + STUCK_SECONDS]

    def release(self, button: Button) -> None:
        self._down_since.pop(button, None)
        if self._hold and self._hold.button is button:
            self._hold = None

    def press(self, edge: Edge, screen: Screen, *, spent: bool) -> bool:
        """Returns whether it acted. A `spent` press has done its work by hurrying the cards."""
        button, _, at = edge
        self._down_since[button], self._hold = at, None
        if at > self._runs[button].pressed_at + RUN_SECONDS:
            self._runs[button] = _Run()
        run, key = self._runs[button], screen.keys().get(button)
        run.pressed_at = at
        if spent or key is None or not self._is_meant(key, run, screen):
            return False
        run.acted_at, run.committed, self._last_to_act = at, key.commits, run
        if key.repeat:
            self._hold = _Hold(button, screen, at + FIRST_REPEAT_SECONDS)
        screen.press(key)
        return True

    def _is_meant(self, key: Key, run: _Run, screen: Screen) -> bool:
        last, at = self._last_to_act, run.pressed_at
        in_chord = at < last.acted_at + CHORD_SECONDS
        if not key.commits:
            return not (run.committed or (in_chord and last.committed))
        is_seen = at >= screen.shown_at + key.delay + IN_VIEW_SECONDS
        return is_seen and run.acted_at == -math.inf and not in_chord

    def repeat(self, now: float, screen: Screen) -> None:
        hold = self._hold
        if hold is None or now < hold.due:
            return
        key = screen.keys().get(hold.button) if screen is hold.screen else None
        if key is None or key.repeat is None or hold.button in self.stuck(now):
            self._hold = None
            return
        # Faster at first, then in ever longer strides, so that any range takes seconds to cross.
        key.repeat(max(1, int(1.08 ** (hold.repeats - 30))))
        hold.repeats += 1
        hold.due = now + (0.12 if hold.repeats < 8 else 0.05)
