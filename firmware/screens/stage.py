"""The stack of screens, with the table at the bottom, and what they all work with."""

from dataclasses import dataclass, field

from firmware import notices
from firmware.coach import Coach
from firmware.house import House
from firmware.messages import Messages
from firmware.screens.screen import Screen
from hal.board import Buzzer, Clock


@dataclass
class Stage:
    house: House
    coach: Coach
    messages: Messages
    clock: Clock
    buzzer: Buzzer
    page_rows: int
    wrong_codes: dict[object, list[float]] = field(default_factory=dict)
    """For each code, when it was guessed at since it was last given rightly."""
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

    def settings_changed(self) -> None:
        self.bottom.shown_at = self.clock.now()
        self.messages.say(notices.NEW_SETTINGS)
