"""The menu between rounds."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.money import format_money
from firmware.screens import books, parking
from firmware.screens.entry import ask_for_code
from firmware.screens.game_over import end_game
from firmware.screens.service import service_menu
from firmware.screens.stage import Stage
from firmware.screens.widgets import Book, Confirm, Item, Menu
from firmware.view import Picture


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
        Item("Save game", partial(parking.save_game, stage)),
        Item("Load game", partial(parking.load_game, stage)),
        Item("New game", partial(parking.start_afresh, stage)),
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
