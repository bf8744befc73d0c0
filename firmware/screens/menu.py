"""The menu between rounds, and the shorter one that greets whoever wakes the cabinet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.money import format_money
from firmware.draw.figures import brief_money
from firmware.save.state import SavedState
from firmware.screens.entry import CodeLocks
from firmware.screens.game_over import GameOver
from firmware.screens.information import Information, record_page
from firmware.screens.screen import Key, Keys
from firmware.screens.service import ServiceMenu
from firmware.screens.slots import SlotMenus
from firmware.screens.stack import ScreenStack
from firmware.screens.widgets import Confirm, Item, Menu, PageViewer
from firmware.view import Picture
from hal.board import Button, Buzzer


class Welcome(Menu):
    name = "welcome"

    def keys(self) -> Keys:
        return {button: key for button, key in super().keys().items() if button is not Button.STAND}


@dataclass
class Menus:
    stack: ScreenStack
    saved: SavedState
    information: Information
    slots: SlotMenus
    locks: CodeLocks
    buzzer: Buzzer

    def welcome(self) -> Welcome:
        return Welcome(self.stack, "Welcome", self._welcome_items)

    def keys_between_rounds(self) -> Keys:
        menu = Menu(self.stack, "Menu", self._main_items)
        keys = {Button.SPLIT: Key("MENU", partial(self.stack.push, menu))}
        if self.saved.table.is_broke:
            keys[Button.HIT] = Key("END", self._end_game, commits=True)
        elif self.saved.table.is_shut_out:
            keys[Button.HIT] = Key("NEW", partial(self.slots.new_game, ask=True), commits=True)
        return keys

    def _welcome_items(self) -> list[Item]:
        saved = self.saved
        whose = f"{saved.owner.initials} " if saved.owner else ""
        game = f"Continue {whose}{brief_money(saved.table.game.bankroll)}"
        return [
            *[Item(game, self.stack.home, commits=True)] * saved.has_game,
            Item("New game", partial(self.slots.new_game, ask=False), commits=True),
            Item("Load game", self.slots.load_game),
            self._pages("How to play", self.information.how_to_play),
        ]

    def _main_items(self) -> list[Item]:
        saved, information = self.saved, self.information
        items = [
            self._pages("Record", lambda: [record_page("RECORD", saved.table.game)]),
            self._pages("Table rules", information.rules),
            self._pages("How to play", information.how_to_play),
            self._pages("High scores", information.scores),
            Item("Cash out", self._cash_out),
            Item("Save game", self.slots.save_game, commits=True),
            Item("Load game", self.slots.load_game),
            Item("New game", partial(self.slots.new_game, ask=True), commits=True),
        ]
        if code := saved.config.cabinet.service_code:
            service = partial(
                ServiceMenu, self.stack, saved, self.buzzer, information.rows_per_page
            )
            items.append(Item("Service", partial(self.locks.ask, "Service", code, service)))
        if information.messages.notices:
            items.append(self._pages("Notices", information.notices))
        return items

    def _pages(self, label: str, pages: Callable[[], Sequence[Picture]]) -> Item:
        return Item(label, lambda: self.stack.push(PageViewer(self.stack, pages)))

    def _cash_out(self) -> None:
        question = f"End this game with {format_money(self.saved.table.game.bankroll)}?"
        self.stack.push(Confirm(self.stack, "Cash out", question, self._end_game))

    def _end_game(self) -> None:
        self.stack.home()
        self.stack.push(GameOver(self.stack, self.saved, self.buzzer))
