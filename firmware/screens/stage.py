"""The stack of screens, with the table at the bottom, and what they all work with."""

from dataclasses import dataclass, field

from firmware import notices
from firmware.coach import Coach
from firmware.house import House
from firmware.messages import Messages
from firmware.screens.screen import Screen
from hal.board import Buzzer, Clock

SETTLE_SECONDS = 0.5
"""How long a result, or a bet that the operator has changed, shows before a deal counts."""


@dataclass
class Stage:
    house: House
    coach: Coach
    messages: Messages
    clock: Clock
    buzzer: Buzzer
    page_rows: int
    wrong_codes: int = 0
    codes_locked_until: float = 0.0
    _screens: list[Screen] = field(default_factory=list)

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def bottom(self) -> Screen:
        return self._screens[0]

    def push(self, screen: Screen) -> None:
        self._screens.append(screen)

    def pop(self) -> None:
        self._screens.pop()

    def swap(self, screen: Screen) -> None:
        self._screens[-1] = screen

    def home(self, remark: str = "") -> None:
        """Back to the table."""
        del self._screens[1:]
        self.messages.say(remark)

    def leave_unattended(self) -> None:
        """Close whatever a code has opened, so that the next passer-by does not inherit it."""
        if any(screen.private for screen in self._screens):
            self.home()

    def settings_changed(self) -> None:
        self.bottom.ready_at = self.clock.now() + SETTLE_SECONDS
        self.messages.say(notices.NEW_SETTINGS)
