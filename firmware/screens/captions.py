"""The table's line of text, when there is no message to put there."""

from engine.game import Record
from engine.money import DOLLAR, format_money
from engine.rules import Action, insurance_stake
from engine.table import Table
from firmware.animation.seen import SeenTable
from firmware.animation.session import TableSession
from firmware.draw.figures import short_count
from firmware.view import Hint

_BEST = {Action.DECLINE: "NO INSURANCE", Action.SURRENDER: "MORE > SURRENDER"}
_DIGITS_THAT_LEAVE_ROOM_FOR_WORDS = 11


def for_table(session: TableSession) -> str:
    seen = session.seen
    if seen.net is not None:
        return _tally(seen)
    if session.showing == "insurance":
        return f"INSURE FOR {format_money(insurance_stake(seen.hands[0].bet))}?"
    return session.caption or which_hand(seen)


def greeting(table: Table) -> str:
    if table.is_shut_out:
        return f"MINIMUM BET {format_money(table.betting.min_bet * DOLLAR)}"
    if last := table.round:
        return f"LAST ROUND {format_money(last.net, signed=True)}"
    return "PLACE YOUR BET"


def best_play(hint: Hint | None, *, thinking: bool) -> str:
    if hint is None:
        return "THINKING..." if thinking else "SORRY, NO HINT"
    return f"BEST: {_BEST.get(hint.best, hint.best.upper())}"


def which_hand(seen: SeenTable) -> str:
    if len(seen.hands) > 1 and seen.active is not None:
        return f"HAND {seen.active + 1} OF {len(seen.hands)}"
    return ""


def _tally(seen: SeenTable) -> str:
    record = Record(*seen.record)
    counts = [short_count(n) for n in (record.won, record.lost, record.blackjacks, record.busts)]
    if sum(map(len, counts)) <= _DIGITS_THAT_LEAVE_ROOM_FOR_WORDS:
        return "WON {}  LOST {}  BJ {}  BUST {}".format(*counts)
    return "W {} L {} BJ {} B {}".format(*counts)
