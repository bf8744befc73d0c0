"""The few kinds of page that every menu is made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from firmware.screens.screen import Key, Keys, Screen
from firmware.screens.stack import ScreenStack
from firmware.view import Choices, ListView, Picture, Row, RowsView, TextView
from hal.board import Button

Page = RowsView | TextView


class Item(NamedTuple):
    label: str
    choose: Callable[[], None]
    commits: bool = False


class _Cursor(Screen):
    """UP and DOWN go round a ring of places; STAND goes back."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self._moves = 0

    def _place(self, count: int) -> int:
        return self._moves % count

    def _cursor_keys(self, count: int) -> Keys:
        def mover(label: str, step: int) -> Key:
            def move(stride: int = 1) -> None:
                self._moves = (self._place(count) + step) % count

            return Key(label, move, repeat=move)

        moves = {Button.UP: mover("UP", -1), Button.DOWN: mover("DOWN", 1)} if count > 1 else {}
        return {**moves, Button.STAND: Key("BACK", self._stack.pop)}


class Menu(_Cursor):
    """Its items are asked for afresh each time, so it never shows what is no longer so."""

    def __init__(self, stack: ScreenStack, title: str, items: Callable[[], list[Item]]) -> None:
        super().__init__(stack)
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


class PageViewer(_Cursor):
    """Pages to read."""

    def __init__(self, stack: ScreenStack, pages: Callable[[], Sequence[Picture]]) -> None:
        super().__init__(stack)
        self._pages = pages

    def keys(self) -> Keys:
        return self._cursor_keys(len(self._pages()))

    def picture(self, now: float) -> Picture:
        pages = self._pages()
        return pages[self._place(len(pages))]


class Confirm(Screen):
    """Only DOUBLE says yes, so no run of presses on HIT can destroy anything."""

    def __init__(self, stack: ScreenStack, title: str, text: str, then: Callable[[], None]) -> None:
        self._stack, self._view, self._then = stack, TextView(title, "", text), then

    def keys(self) -> Keys:
        return {
            Button.STAND: Key("NO", self._stack.pop),
            Button.DOUBLE: Key("YES", self._then, commits=True),
        }

    def picture(self, now: float) -> Picture:
        return self._view


def tell(stack: ScreenStack, title: str, text: str) -> PageViewer:
    return PageViewer(stack, lambda: text_pages(title, [text]))


def text_pages(title: str, texts: Sequence[str]) -> list[Page]:
    return [TextView(title, _corner(n, len(texts)), text) for n, text in enumerate(texts)]


def row_pages(title: str, rows: Sequence[Row], per_page: int) -> list[Page]:
    pages = [tuple(rows[start : start + per_page]) for start in range(0, len(rows), per_page)]
    return [RowsView(title, _corner(n, len(pages)), page) for n, page in enumerate(pages)]


def _corner(index: int, count: int) -> str:
    return f"{index + 1}/{count}" if count > 1 else ""
