"""Hands each screen what it needs."""

from collections.abc import Callable
from functools import partial

from firmware.animation.session import TableSession
from firmware.coach import Coach
from firmware.messages import Messages
from firmware.save.state import SavedState
from firmware.screens.attract import Attract
from firmware.screens.challenge import ChallengeMode
from firmware.screens.demo import Demo
from firmware.screens.entry import CodeLocks
from firmware.screens.game_over import GameOver
from firmware.screens.information import Information
from firmware.screens.menu import Menus
from firmware.screens.practice import PracticeMode
from firmware.screens.screen import Screen
from firmware.screens.service import ServiceMenu
from firmware.screens.slots import SlotMenus
from firmware.screens.stack import ScreenStack
from firmware.screens.table import TableScreen
from hal.board import Board


def open_screens(
    saved: SavedState, coach: Coach, messages: Messages, board: Board, rows_per_page: int
) -> tuple[ScreenStack, Callable[[], Screen], Callable[[], None]]:
    """Returns the stack, open at the table, what makes attract mode, and what opens `welcome`."""
    stack, clock, buzzer = ScreenStack(messages), board.clock, board.buzzer
    information = Information(saved, coach, messages, rows_per_page)
    locks = CodeLocks(stack, clock)
    new_table = partial(TableScreen, stack, saved, coach, messages, buzzer)
    challenge = ChallengeMode(
        stack, saved, coach, information, buzzer, new_table, lambda: menus.greet()
    )
    menus: Menus = Menus(
        stack,
        saved,
        messages,
        information,
        SlotMenus(stack, saved, locks),
        challenge,
        PracticeMode(stack, saved.table, coach, buzzer, clock),
        locks,
        partial(ServiceMenu, stack, saved, buzzer, rows_per_page),
        partial(GameOver, stack, saved, information, buzzer),
    )
    session = TableSession(saved.table, lambda: saved.owner.initials if saved.owner else "")
    stack.push(new_table(session, menus.keys_between_rounds))
    if saved.in_challenge:
        challenge.resume("CONTINUED CHALLENGE")
    attract = partial(Attract, information, clock, lambda now: Demo(saved.config, coach, now))
    return stack, attract, menus.greet
