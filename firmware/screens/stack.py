"""The screens that are open, with the table at the bottom."""

from firmware.animation.session import TableSession
from firmware.messages import Messages
from firmware.screens.screen import Screen


class ScreenStack:
    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def table(self) -> Screen:
        """The screen in view if it shows a table, or else the one behind it that does."""
        return next(screen for screen in reversed(self._screens) if screen.session)

    @property
    def session(self) -> TableSession:
        assert self.table.session
        return self.table.session

    def push(self, screen: Screen) -> None:
        self._screens.append(screen)

    def pop(self) -> None:
        self._screens.pop()

    def swap(self, screen: Screen) -> None:
        self._screens[-1] = screen

    def home(self, remark: str = "") -> None:
        """Back to the table."""
        del self._screens[1:]
        self._messages.say(remark)
