"""The menu between rounds, and the shorter one that greets whoever wakes the cabinet."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.money import format_money
from firmware.draw.figures import brief_money
from firmware.screens import books, parking
from firmware.screens.entry import ask_for_code
from firmware.screens.game_over import end_game
from firmware.screens.screen import Keys
from firmware.screens.service import service_menu
from firmware.screens.stage import Stage
from firmware.screens.widgets import Book, Confirm, Item, Menu
from firmware.view import Picture
from hal.board import Button


class Welcome(Menu):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, "Welcome", partial(_welcome_items, stage))

    @property
    def name(self) -> str:
        return "welcome"

    def keys(self) -> Keys:
        keys = super().keys()
        del keys[Button.STAND]
        return keys


def _welcome_items(stage: Stage) -> list[Item]:
    house = stage.house
    whose = f"{house.owner.initials} " if house.owner else ""
    game = f"Continue {whose}{brief_money(house.table.game.bankroll)}"
    return [
        *[Item(game, stage.home, commits=True)] * house.has_game,
        Item("New game", partial(parking.new_game, stage, ask=False), commits=True),
        Item("Load game", partial(parking.load_game, stage)),
        Item("How to play", lambda: stage.push(Book(stage, partial(books.how_to_pages, stage)))),
    ]


def main_menu(stage: Stage) -> Menu:
    return Menu(stage, "Menu", partial(_items, stage))


def _items(stage: Stage) -> list[Item]:
    house = stage.house

    def book(label: str, pages: Callable[[Stage], Sequence[Picture]]) -> Item:
        return Item(label, lambda: stage.push(Book(stage, partial(pages, stage))))

    items = [
        book("Record", lambda _: [books.record_page("RECORD", house.table.game)]),
        book("Table rules", books.rule_pages),
        book("How to play", books.how_to_pages),
        book("High scores", books.score_pages),
        Item("Cash out", partial(_cash_out, stage)),
        Item("Save game", partial(parking.save_game, stage), commits=True),
        Item("Load game", partial(parking.load_game, stage)),
        Item("New game", partial(parking.new_game, stage, ask=True), commits=True),
    ]
    if code := house.config.cabinet.service_code:
        unlocked = partial(service_menu, stage)
        items.append(Item("Service", partial(ask_for_code, stage, "Service", code, unlocked)))
    if stage.messages.notices:
        items.append(book("Notices", books.notice_pages))
    return items


def _cash_out(stage: Stage) -> None:
    question = f"End this game with {format_money(stage.house.table.game.bankroll)}?"
    stage.push(Confirm(stage, "Cash out", question, partial(end_game, stage)))
