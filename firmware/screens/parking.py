"""Saving a game under initials, picking it up later, and starting afresh beside it."""

from functools import partial

from engine.money import DOLLAR, format_money
from firmware.save.snapshot import SLOTS, Parked
from firmware.screens.entry import Code, CodeEntry, InitialsEntry, ask_for_code
from firmware.screens.game_over import end_game
from firmware.screens.screen import Screen
from firmware.screens.stage import Stage
from firmware.screens.widgets import Confirm, Item, Menu, tell

CODE_LENGTH = 4
_FULL = f"All {SLOTS} slots are full. Load a game and cash it out to free one."


def slot_label(parked: Parked) -> str:
    label = f"{parked.initials} {format_money(parked.game.bankroll)}"
    return f"{label} (locked)" if parked.code else label


def save_game(stage: Stage) -> None:
    def named(initials: str) -> str | None:
        if any(parked.initials == initials for parked in stage.house.parked):
            return f"{initials} IS IN USE"
        items = [
            Item("No code", partial(_park, stage, initials), guarded=True),
            Item("Lock with a code", partial(_choose_code, stage, initials)),
        ]
        stage.push(Menu(stage, f"Save as {initials}", lambda: items))
        return None

    if stage.house.is_broke:
        # It could not be loaded again, and so would never give up its slot.
        stage.push(tell(stage, "Save game", "This game cannot make the minimum bet. It is over."))
    elif stage.house.slots_are_full:
        stage.push(tell(stage, "Save game", _FULL))
    else:
        stage.push(InitialsEntry(stage, "Save game", named))


def load_game(stage: Stage) -> None:
    def choose(parked: Parked) -> None:
        betting = stage.house.table.betting
        if not betting.affords(parked.game.bankroll):
            minimum = format_money(betting.min_bet * DOLLAR)
            reason = f"The minimum bet is now {minimum}. This game stays in its slot."
            stage.push(tell(stage, f"Load {parked.initials}", reason))
        elif parked.code:
            unlocked = partial(_confirm_load, stage, parked)
            ask_for_code(stage, f"Load {parked.initials}", parked.code, unlocked)
        else:
            stage.push(_confirm_load(stage, parked))

    items = [Item(slot_label(parked), partial(choose, parked)) for parked in stage.house.parked]
    nothing = tell(stage, "Load game", "No game is saved.")
    stage.push(Menu(stage, "Load game", lambda: items) if items else nothing)


def start_afresh(stage: Stage) -> None:
    house = stage.house
    if house.is_worth_keeping and house.slots_are_full:
        stage.push(tell(stage, "New game", f"There is no slot to keep this game in. {_FULL}"))
    elif house.is_worth_keeping:
        owner = house.owner
        question = f"Save this game as {owner.initials} and start a new one?"
        keep = partial(_park, stage, owner.initials, owner.code)
        stage.push(Confirm(stage, "New game", question, keep))
    elif house.is_broke:
        stage.push(Confirm(stage, "New game", "End this game?", partial(end_game, stage)))
    else:
        stage.home("NEW GAME")


def _park(stage: Stage, initials: str, code: Code = ()) -> None:
    stage.house.park(initials, code)
    stage.home(f"SAVED AS {initials}. NEW GAME")


def _choose_code(stage: Stage, initials: str) -> None:
    title = f"Code for {initials}"

    def repeated(first: Code, second: Code) -> None:
        if first == second:
            _park(stage, initials, first)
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

    question = f"Play on with {format_money(parked.game.bankroll)}?"
    if house.is_worth_keeping:
        question += f" The game in play is saved as {house.owner.initials}."
    return Confirm(stage, f"Load {parked.initials}", question, load, private=bool(parked.code))
