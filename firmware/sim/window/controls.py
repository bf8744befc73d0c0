"""The keys and the mouse, as fingers on the buttons."""

from collections.abc import Callable

import pygame

from firmware.sim.contacts import Contacts
from firmware.sim.keys import BUTTON_FOR_KEY
from hal.board import Button

_MOUSE = "mouse"
_SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI


def key_name(event: pygame.Event) -> str:
    """As the shared key map spells it. The keypad's digits come in brackets."""
    return pygame.key.name(event.key).strip("[]").replace("return", "enter")


class Controls:
    """A button is down for as long as any key, or the mouse, is on it."""

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts
        self._fingers: dict[int | str, Button] = {}

    @property
    def pressed(self) -> frozenset[Button]:
        return frozenset(self._fingers.values())

    def handle(
        self, event: pygame.Event, button_at: Callable[[tuple[int, int]], Button | None]
    ) -> None:
        before = self.pressed
        match event.type:
            case pygame.KEYDOWN if not event.mod & _SHORTCUT_MODIFIERS:
                self._put(event.key, BUTTON_FOR_KEY.get(key_name(event)))
            case pygame.KEYUP:
                self._fingers.pop(event.key, None)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._put(_MOUSE, button_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._fingers.pop(_MOUSE, None)
            case pygame.WINDOWFOCUSLOST:
                self._fingers.clear()
        for button in before - self.pressed:
            self._contacts.release(button)
        for button in self.pressed - before:
            self._contacts.press(button)

    def _put(self, finger: int | str, button: Button | None) -> None:
        if button:
            self._fingers[finger] = button
