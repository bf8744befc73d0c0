"""Typing on six buttons: three initials, or a code of button presses."""

import math
import string
from collections.abc import Callable
from functools import partial

from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stage import Stage
from firmware.screens.widgets import tell
from firmware.view import EntryView, Picture
from hal.board import Button

Code = tuple[Button, ...]

LETTERS = string.ascii_uppercase
TRIES = 3
LOCK_SECONDS = 30


class InitialsEntry(Screen):
    """`done` returns a reason to refuse the initials, or None."""

    def __init__(self, stage: Stage, title: str, done: Callable[[str], str | None]) -> None:
        self._stage = stage
        self._title = title
        self._done = done
        self._prompt = "YOUR INITIALS"
        self._letters = [0, 0, 0]
        self._cursor = 0

    def keys(self) -> Keys:
        last = self._cursor == len(self._letters) - 1
        return {
            Button.UP: Key("UP", partial(self._turn, 1), repeat=lambda _: self._turn(1)),
            Button.DOWN: Key("DOWN", partial(self._turn, -1), repeat=lambda _: self._turn(-1)),
            Button.HIT: Key("OK" if last else "NEXT", self._finish if last else self._next, last),
            Button.STAND: Key("BACK", self._back),
        }

    def picture(self, now: float) -> Picture:
        return EntryView(self._title, self._prompt, self._initials, self._cursor)

    @property
    def _initials(self) -> str:
        return "".join(LETTERS[letter] for letter in self._letters)

    def _turn(self, step: int) -> None:
        self._letters[self._cursor] = (self._letters[self._cursor] + step) % len(LETTERS)

    def _next(self) -> None:
        self._cursor += 1

    def _finish(self) -> None:
        self._prompt = self._done(self._initials) or self._prompt

    def _back(self) -> None:
        if self._cursor:
            self._cursor -= 1
        else:
            self._stage.pop()


class CodeEntry(Screen):
    """All six buttons are letters here; the way out is to finish."""

    def __init__(self, title: str, prompt: str, length: int, done: Callable[[Code], None]) -> None:
        self._title = title
        self._prompt = prompt
        self._length = length
        self._done = done
        self._code: Code = ()

    def keys(self) -> Keys:
        return {button: Key(button.upper(), partial(self._add, button)) for button in Button}

    def picture(self, now: float) -> Picture:
        typed = len(self._code)
        return EntryView(self._title, self._prompt, ("*" * typed).ljust(self._length), typed)

    def _add(self, button: Button) -> None:
        self._code += (button,)
        if len(self._code) == self._length:
            self._done(self._code)


def ask_for_code(stage: Stage, title: str, code: Code, unlocked: Callable[[], Screen]) -> None:
    """Guessing is slowed: every third wrong guess locks that code for a while."""
    wrong = stage.wrong_codes.setdefault((title, code), [])

    def check(typed: Code) -> None:
        if typed == code:
            wrong.clear()
            stage.swap(unlocked())
        else:
            wrong.append(stage.clock.now())
            stage.swap(tell(stage, title, "That is not the code."))

    if len(wrong) >= TRIES:
        if (wait := math.ceil(wrong[-1] + LOCK_SECONDS - stage.clock.now())) > 0:
            stage.push(tell(stage, title, f"Too many wrong codes. Try again in {wait} s."))
            return
        wrong.clear()
    stage.push(CodeEntry(title, "PRESS THE CODE", len(code), check))
