"""Saving a game under initials, picking it up later, and starting afresh beside it."""

from functools import partial

from engine.money import DOLLAR, format_money
from firmware.house import House
from firmware.save.snapshot import SLOTS, Owner, Parked
from firmware.screens.entry import Code, CodeEntry, InitialsEntry, ask_for_code
from firmware.screens.screen import Screen
from firmware.screens.stage import Stage
from firmware.screens.widgets import Confirm, Item, Menu, tell

CODE_LENGTH = 4


def slot_label(parked: Parked) -> str:
    label = f"{parked.initials} {format_money(parked.game.bankroll)}"
    return f"{label} (locked)" if parked.code else label


def save_game(stage: Stage) -> None:
    house = stage.house

    def named(initials: str) -> str | None:
        if any(slot.initials == initials for slot in house.slots):
            return f"{initials} IS IN USE"
        items = [
            Item("No code", partial(_start_afresh, stage, Owner(initials, ())), commits=True),
            Item("Lock with a code", partial(_choose_code, stage, initials)),
        ]
        stage.push(Menu(stage, f"Save as {initials}", lambda: items))
        return None

    if house.table.is_broke:
        # It could not be loaded again, and so would never give up its slot.
        stage.push(tell(stage, "Save game", "This game cannot make the minimum bet. It is over."))
    elif house.owner and house.owner.is_named:
        _start_afresh(stage)
    elif house.names_fill_the_slots:
        advice = "An owner can load one and cash it out. The operator can clear them in Service"
        advice += "." if house.config.cabinet.service_code else ", once service_code is set."
        stage.push(tell(stage, "Save game", f"All {SLOTS} slots hold named games. {advice}"))
    else:
        stage.push(InitialsEntry(stage, "Save game", named))


def load_game(stage: Stage) -> None:
    table = stage.house.table

    def choose(parked: Parked) -> None:
        title = f"Load {parked.initials}"
        if parked.game is table.game:
            stage.home(f"{parked.initials} IS PLAYING")
        elif not (parked.left or table.betting.affords(parked.game.bankroll)):
            minimum = format_money(table.betting.min_bet * DOLLAR)
            reason = f"The minimum bet is now {minimum}. This game stays in its slot."
            stage.push(tell(stage, title, reason))
        elif parked.code:
            ask_for_code(stage, title, parked.code, partial(_confirm_load, stage, parked))
        else:
            stage.push(_confirm_load(stage, parked))

    slots = sorted(stage.house.slots, key=lambda slot: not slot.is_named)
    items = [Item(slot_label(parked), partial(choose, parked)) for parked in slots]
    nothing = tell(stage, "Load game", "No game is saved.")
    stage.push(Menu(stage, "Load game", lambda: items) if items else nothing)


def new_game(stage: Stage, *, ask: bool) -> None:
    """It asks in any case before a game ends."""
    house = stage.house
    if house.has_game and (ask or house.keeper is None):
        question = f"Start a new game? {_fate_of_the_game(house)}"
        stage.push(Confirm(stage, "New game", question, partial(_start_afresh, stage)))
    else:
        _start_afresh(stage)


def _start_afresh(stage: Stage, keep_as: Owner | None = None) -> None:
    keeper = keep_as or stage.house.keeper
    stage.house.new_game(keeper)
    stage.home(f"SAVED AS {keeper.initials}. NEW GAME" if keeper else "NEW GAME")


def _fate_of_the_game(house: House) -> str:
    if house.keeper:
        return f"The game in play is saved as {house.keeper.initials}."
    return "No slot is free, so the game in play ends." if house.has_game else ""


def _choose_code(stage: Stage, initials: str) -> None:
    title = f"Code for {initials}"

    def repeated(first: Code, second: Code) -> None:
        if first == second:
            _start_afresh(stage, Owner(initials, first))
        else:
            stage.swap(tell(stage, title, "The two codes differ. Go back and try again."))

    def chosen(code: Code) -> None:
        stage.swap(CodeEntry(title, "AND ONCE MORE", CODE_LENGTH, partial(repeated, code)))

    stage.push(CodeEntry(title, f"PRESS {CODE_LENGTH} BUTTONS. REMEMBER THEM", CODE_LENGTH, chosen))


def _confirm_load(stage: Stage, parked: Parked) -> Screen:
    house = stage.house

    def load() -> None:
        house.load(parked)
        stage.home(f"WELCOME BACK, {parked.initials}")

    question = f"Play on with {format_money(parked.game.bankroll)}? {_fate_of_the_game(house)}"
    return Confirm(stage, f"Load {parked.initials}", question.strip(), load)
