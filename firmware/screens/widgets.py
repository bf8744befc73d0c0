"""The few kinds of page that every menu is made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stage import Stage
from firmware.view import Choices, ListView, Picture, Row, RowsView, TextView
from hal.board import Button

Page = RowsView | TextView


class Item(NamedTuple):
    label: str
    choose: Callable[[], None]
    commits: bool = False


class _Cursor(Screen):
    """UP and DOWN go round a ring of places; STAND goes back."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._moves = 0

    def _place(self, count: int) -> int:
        return self._moves % count

    def _cursor_keys(self, count: int) -> Keys:
        def mover(label: str, step: int) -> Key:
            def move(stride: int = 1) -> None:
                self._moves = (self._place(count) + step) % count

            return Key(label, move, repeat=move)

        moves = {Button.UP: mover("UP", -1), Button.DOWN: mover("DOWN", 1)} if count > 1 else {}
        return {**moves, Button.STAND: Key("BACK", self._stage.pop)}


class Menu(_Cursor):
    """Its items are asked for afresh each time, so it never shows what is no longer so."""

    def __init__(self, stage: Stage, title: str, items: Callable[[], list[Item]]) -> None:
        super().__init__(stage)
        self._title = title
        self._items = items

    @property
    def choices(self) -> Choices:
        items = self._items()
        return Choices(tuple(item.label for item in items), self._place(len(items)))

    def keys(self) -> Keys:
        items = self._items()
        item = items[self._place(len(items))]
        return {**self._cursor_keys(len(items)), Button.HIT: Key("OK", item.choose, item.commits)}

    def picture(self, now: float) -> Picture:
        return ListView(self._title, self.choices)


class Book(_Cursor):
    """Pages to read."""

    def __init__(self, stage: Stage, pages: Callable[[], Sequence[Picture]]) -> None:
        super().__init__(stage)
        self._pages = pages

    def keys(self) -> Keys:
        return self._cursor_keys(len(self._pages()))

    def picture(self, now: float) -> Picture:
        pages = self._pages()
        return pages[self._place(len(pages))]


class Confirm(Screen):
    """Only DOUBLE says yes, so no run of presses on HIT can destroy anything."""

    def __init__(self, stage: Stage, title: str, text: str, then: Callable[[], None]) -> None:
        self._stage = stage
        self._view = TextView(title, "", text)
        self._then = then

    def keys(self) -> Keys:
        return {
            Button.STAND: Key("NO", self._stage.pop),
            Button.DOUBLE: Key("YES", self._then, commits=True),
        }

    def picture(self, now: float) -> Picture:
        return self._view


def tell(stage: Stage, title: str, text: str) -> Book:
    return Book(stage, lambda: text_pages(title, [text]))


def text_pages(title: str, texts: Sequence[str]) -> list[Page]:
    return [TextView(title, _corner(n, len(texts)), text) for n, text in enumerate(texts)]


def row_pages(title: str, rows: Sequence[Row], per_page: int) -> list[Page]:
    pages = [tuple(rows[start : start + per_page]) for start in range(0, len(rows), per_page)]
    return [RowsView(title, _corner(n, len(pages)), page) for n, page in enumerate(pages)]


def _corner(index: int, count: int) -> str:
    return f"{index + 1}/{count}" if count > 1 else ""
