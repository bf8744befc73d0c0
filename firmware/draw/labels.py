"""The few characters that stand for a split hand: its total, and at the end its result."""

from collections.abc import Sequence

from engine.money import format_money
from engine.round import Outcome
from firmware.animation.seen import Pile
from firmware.art.fonts import TINY
from firmware.view import Forms


def total_forms(pile: Pile) -> Forms:
    seen = pile.face_up
    total = str(seen.total or "")
    if seen.is_bust:
        return f"{total} BUST", total
    return (f"SOFT {total}", f"S{total}") if seen.soft else (total,)


def labels_for(hands: Sequence[Pile], widths: Sequence[int]) -> list[Forms]:
    """Results are all in one form. After a double, words alone would not add up to the net."""
    if not hands[0].outcome:
        return [total_forms(pile) for pile in hands]
    in_full, money, words = zip(*map(_result_forms, hands), strict=True)
    for form in (in_full, money) if len({pile.bet for pile in hands}) > 1 else (in_full,):
        if all(TINY.width(text) <= width for text, width in zip(form, widths, strict=True)):
            return [(text,) for text in form]
    return [(text,) for text in words]


def _result_forms(pile: Pile) -> Forms:
    """In words and money, in money alone, and in words alone."""
    total = pile.face_up.total
    words = f"{total} {pile.outcome}"
    if pile.outcome is Outcome.PUSH:
        return words, words, words
    money = format_money(pile.winnings, signed=True)
    return f"{words} {money}", f"{total} {money}", words
