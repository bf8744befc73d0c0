"""The rarer plays, which have no button of their own: the `more` and `amount` screens."""

from functools import partial
from typing import Protocol

from engine.money import DOLLAR, Cents
from engine.rules import Action
from firmware.screens.screen import Key, Keys, Screen, stepper
from firmware.screens.stage import Stage
from firmware.screens.widgets import Item, Menu
from firmware.view import Amount, Choices, Picture, TableView
from hal.board import Button


class Seat(Protocol):
    """The table screen, which stays in view behind these two."""

    def view_with(self, extra: Choices | Amount) -> TableView: ...

    def play(self, action: Action, amount: Cents | None = None) -> None: ...


class MoreScreen(Menu):
    def __init__(self, stage: Stage, seat: Seat) -> None:
        table, items = stage.house.table, [Item("Back", stage.pop)]
        if not table.refusal(Action.SURRENDER):
            items.append(Item("Surrender", partial(seat.play, Action.SURRENDER), commits=True))
        if not table.refusal(Action.DOUBLE):
            items.append(Item("Double for less", lambda: stage.swap(AmountScreen(stage, seat))))
        super().__init__(stage, "More", lambda: items)
        self._seat = seat

    @property
    def name(self) -> str:
        return "more"

    def picture(self, now: float) -> Picture:
        return self._seat.view_with(self.choices)


class AmountScreen(Screen):
    def __init__(self, stage: Stage, seat: Seat) -> None:
        self._stage = stage
        self._seat = seat
        self._amount = self._most = stage.house.table.most_to_double

    @property
    def name(self) -> str:
        return "amount"

    def keys(self) -> Keys:
        double = partial(self._seat.play, Action.DOUBLE, self._amount)
        keys = {
            Button.STAND: Key("BACK", self._stage.pop),
            Button.DOUBLE: Key("DOUBLE", double, commits=True),
        }
        if self._amount < self._most:
            keys[Button.UP] = stepper("UP", self._step, 1)
        if self._amount > DOLLAR:
            keys[Button.DOWN] = stepper("DOWN", self._step, -1)
        return keys

    def picture(self, now: float) -> Picture:
        return self._seat.view_with(Amount(self._amount))

    def _step(self, dollars: int) -> None:
        self._amount = max(DOLLAR, min(self._most, self._amount + dollars * DOLLAR))
