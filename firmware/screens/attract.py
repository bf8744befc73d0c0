"""Attract mode: a loop of pages and a demo hand, while nobody plays."""

import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import Protocol

from firmware.screens import books
from firmware.screens.demo import Demo
from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stage import Stage
from firmware.screens.widgets import Page
from firmware.view import Invitation, Picture, Strip, TitleView
from hal.board import Button, Clock

PAGE_SECONDS = 6.0
_TWINKLE_SECONDS = 0.125


class Act(Protocol):
    def advance(self, now: float) -> bool:
        """Returns whether there is more to show."""

    def picture(self, now: float) -> Picture: ...

    def deadline(self, now: float) -> float: ...


class Poster:
    """A page that stays for a few seconds, looked up afresh as the edge may be on its way."""

    def __init__(self, page: Callable[[], Picture], now: float) -> None:
        self._page = page
        self._ends = now + PAGE_SECONDS

    def advance(self, now: float) -> bool:
        return now < self._ends

    def picture(self, now: float) -> Picture:
        return self._page()

    def deadline(self, now: float) -> float:
        return self._ends


class Title(Poster):
    def __init__(self, clock: Clock) -> None:
        super().__init__(lambda: TitleView(int(clock.now() // _TWINKLE_SECONDS)), clock.now())

    def deadline(self, now: float) -> float:
        return (now // _TWINKLE_SECONDS + 1) * _TWINKLE_SECONDS


class Attract(Screen):
    def __init__(self, stage: Stage) -> None:
        self._programme = enumerate(_programme(stage))
        self._number, self._act = next(self._programme)

    @property
    def name(self) -> str:
        return "attract"

    def keys(self) -> Keys:
        # The cabinet drops this screen at any press, and the rest of that run must do nothing.
        return dict.fromkeys(Button, Key("WAKE", lambda: None, commits=True, delay=-math.inf))

    def strip(self, live: Keys) -> Strip:
        return Invitation(self._number)

    def advance(self, now: float, saved: bool) -> None:
        while not self._act.advance(now):
            self._number, self._act = next(self._programme)

    def picture(self, now: float) -> Picture:
        return self._act.picture(now)

    def deadline(self, now: float) -> float:
        return self._act.deadline(now)


def _programme(stage: Stage) -> Iterator[Act]:
    def poster(book: Callable[[Stage], list[Page]], number: int) -> Poster:
        def page() -> Page:
            pages = book(stage)
            return pages[number % len(pages)]

        return Poster(page, stage.clock.now())

    for lap in count():
        for number in range(len(stage.messages.notices)):
            yield poster(books.notice_pages, number)
        yield Title(stage.clock)
        for number in range(len(books.score_pages(stage))):
            yield poster(books.score_pages, number)
        yield poster(books.rule_pages, lap)
        yield Demo(stage)
