"""The operator's menu: meters, the last rounds, tests and resets."""

from collections.abc import Callable
from functools import partial

from engine.money import format_money
from firmware import facts
from firmware.save.snapshot import LoggedRound, Parked
from firmware.screens.parking import slot_label
from firmware.screens.self_tests import ButtonTest, LampTest, PanelTest
from firmware.screens.stage import Stage
from firmware.screens.widgets import Book, Confirm, Item, Menu, row_pages, tell
from firmware.view import Row


def service_menu(stage: Stage) -> Menu:
    house = stage.house
    items = [
        Item("Meters", lambda: _read(stage, "Meters", facts.meter_rows(house.meters))),
        Item("Last rounds", partial(_last_rounds, stage)),
        Item("Button test", lambda: stage.push(ButtonTest(stage))),
        Item("Lamp test", lambda: stage.push(LampTest(stage))),
        Item("Panel test", lambda: stage.push(PanelTest(stage))),
        Item("Delete a save", partial(_saved_games, stage)),
        _reset(
            stage,
            "Delete all saves",
            "Delete every saved game for good?",
            lambda: house.delete(*house.slots),
        ),
        _reset(stage, "Reset scores", "Erase all the high scores?", house.reset_scores),
        _reset(stage, "Reset meters", "Zero the meters and last rounds?", house.reset_meters),
    ]
    return Menu(stage, "Service", lambda: items)


def _read(stage: Stage, title: str, rows: list[Row]) -> None:
    stage.push(Book(stage, lambda: row_pages(title, rows, stage.page_rows)))


def _last_rounds(stage: Stage) -> None:
    def item(logged: LoggedRound) -> Item:
        net = format_money(logged.after - logged.before, signed=True)
        show = partial(_read, stage, f"Round {logged.number}", facts.round_rows(logged))
        return Item(f"{logged.number}: {net}", show)

    items = [item(logged) for logged in reversed(stage.house.log)]
    nothing = tell(stage, "Last rounds", "No round has been played.")
    stage.push(Menu(stage, "Last rounds", lambda: items) if items else nothing)


def _saved_games(stage: Stage) -> None:
    def item(parked: Parked) -> Item:
        question = (
            f"Delete {parked.initials} and its {format_money(parked.game.bankroll)} for good?"
        )
        delete = _reset(stage, "Delete a save", question, partial(stage.house.delete, parked))
        return delete._replace(label=slot_label(parked))

    def items() -> list[Item]:
        return [item(parked) for parked in stage.house.slots] or [Item("None saved", stage.pop)]

    stage.push(Menu(stage, "Delete a save", items))


def _reset(stage: Stage, title: str, question: str, reset: Callable[[], None]) -> Item:
    def confirmed() -> None:
        reset()
        stage.swap(tell(stage, title, "Done."))

    return Item(title, lambda: stage.push(Confirm(stage, title, question, confirmed)))
