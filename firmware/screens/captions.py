"""The table's line of text, when there is no message to put there."""

from engine.game import Record
from engine.money import DOLLAR, format_money
from engine.rules import Action
from firmware.draw.figures import short_count
from firmware.felt import Felt
from firmware.house import House
from firmware.view import Hint

_BEST = {Action.DECLINE: "NO INSURANCE", Action.SURRENDER: "MORE > SURRENDER"}
_DIGITS_THAT_LEAVE_ROOM_FOR_WORDS = 11


def greeting(house: House) -> str:
    if house.table.is_shut_out:
        return f"MINIMUM BET {format_money(house.table.betting.min_bet * DOLLAR)}"
    if last := house.table.round:
        return f"LAST ROUND {format_money(last.net, signed=True)}"
    return "PLACE YOUR BET"


def best_play(hint: Hint | None, *, thinking: bool) -> str:
    if hint is None:
        return "THINKING..." if thinking else "SORRY, NO HINT"
    return f"BEST: {_BEST.get(hint.best, hint.best.upper())}"


def insurance_offer(felt: Felt) -> str:
    return f"INSURE FOR {format_money(felt.hands[0].bet // 2)}?"


def which_hand(felt: Felt) -> str:
    if len(felt.hands) > 1 and felt.active is not None:
        return f"HAND {felt.active + 1} OF {len(felt.hands)}"
    return ""


def tally(felt: Felt) -> str:
    record = Record(*felt.record)
    counts = [short_count(n) for n in (record.won, record.lost, record.blackjacks, record.busts)]
    if sum(map(len, counts)) <= _DIGITS_THAT_LEAVE_ROOM_FOR_WORDS:
        return "WON {}  LOST {}  BJ {}  BUST {}".format(*counts)
    return "W {} L {} BJ {} B {}".format(*counts)
