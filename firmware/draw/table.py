"""The table at rest: both sides' hands, the money, and whatever stands beside the cards."""

from functools import lru_cache

from engine.money import Cents
from engine.rules import Action
from firmware.animation.seen import Pile, SeenTable
from firmware.art.fonts import BIG, TINY
from firmware.draw.figures import money_forms
from firmware.draw.layout import Box, Layout
from firmware.draw.scene import BRIGHT, DIM, FONTS, PLAIN, Align, Element, Scene, fit
from firmware.draw.seats import open_hand, player_hands
from firmware.view import BUTTON_FOR, Amount, Choices, Hint
from hal.board import Button

_ASIDE_WIDTH = 64
_ASIDE_GAP = 4


@lru_cache(maxsize=4)
def arrange(
    seen: SeenTable, extra: Choices | Amount | Hint | None, layout: Layout
) -> list[Element]:
    """All but the bankroll, the bet and the line, which change while the cards lie still."""
    scene = Scene(layout)
    dealer, player, hands = layout.dealer, layout.player, seen.hands or (Pile(),)
    if isinstance(extra, Hint):
        _gains(scene, extra)
        floor = layout.gains.y - 1
        dealer, player = (box.cut(bottom=max(0, box.bottom - floor)) for box in (dealer, player))
    elif extra:
        hands = (hands[seen.active or 0],)

    aside = player.cut(left=player.w - _ASIDE_WIDTH)
    taken = 0
    if isinstance(extra, Choices):
        taken = _choices(scene, extra, aside)
    elif isinstance(extra, Amount):
        taken = _headline(scene, "DOUBLE BY", money_forms(extra.cents), aside, money_leads=True)
    elif seen.net is not None and len(hands) == 1:
        net = money_forms(seen.net, "NET " if seen.insurance else "", signed=True)
        taken = _headline(scene, str(hands[0].outcome), net, aside)
    elif seen.net is not None:
        taken = _side_note(scene, "NET", seen.net, aside, signed=True)
    if seen.insurance and (seen.net is None or len(hands) == 1):
        taken = _insurance(scene, seen, aside, taken)

    open_hand(scene, seen.dealer, "DEALER", dealer)
    player = player.cut(right=taken and taken + _ASIDE_GAP)
    player_hands(scene, hands, seen.active, seen.name or "YOU", player)
    return scene.elements


@lru_cache(maxsize=4)
def status(bankroll: Cents, bet: Cents, line: str, layout: Layout) -> list[Element]:
    scene = Scene(layout)
    scene.text(
        money_forms(bankroll), layout.bankroll, align=Align.LEFT if layout.wide else Align.RIGHT
    )
    scene.text(money_forms(bet, "BET "), layout.bet, layout.line_fonts, Align.RIGHT)
    scene.text(line, layout.line, layout.line_fonts, Align.CENTRE, PLAIN)
    return scene.elements


def _headline(
    scene: Scene, words: str, money: tuple[str, ...], box: Box, *, money_leads: bool = False
) -> int:
    """Words over a sum of money, one of them large. Returns the width taken from the right."""
    large = (BIG, *FONTS)
    words_fonts, money_fonts = ((TINY,), large) if money_leads else (large, FONTS)
    _, words_font, words_width = fit((words,), words_fonts, box.w)
    _, money_font, money_width = fit(money, money_fonts, box.w)
    width = max(words_width, money_width)
    height = words_font.height + 3 + money_font.height
    box = Box(box.right - width, box.y + (box.h - height) // 2, width, height)
    scene.text(words, box.row(0, words_font.height), words_fonts, Align.CENTRE)
    scene.text(money, box.cut(top=words_font.height + 3), money_fonts, Align.CENTRE)
    return width


def _side_note(scene: Scene, label: str, amount: Cents, box: Box, *, signed: bool = False) -> int:
    if note := scene.layout.side_note:
        exact = money_forms(amount, f"{label} ", signed=signed)[0]
        forms = (exact, *money_forms(amount, "" if signed else "INS ", signed=signed))
        scene.text(forms, note, (TINY,), Align.RIGHT)
        return 0
    box = Box(box.right - 34, box.y + box.h // 2 - 8, 34, 16)
    scene.text(label, box.row(0, 5), (TINY,), Align.CENTRE, DIM)
    scene.text(money_forms(amount, signed=signed), box.row(8, 7), align=Align.CENTRE)
    return box.w


def _insurance(scene: Scene, seen: SeenTable, aside: Box, taken: int) -> int:
    note = scene.layout.side_note
    if not note and seen.net is None and (taken or len(seen.hands) > 1):
        return taken
    if seen.net is None and not seen.insurance_lost:
        return taken + _side_note(scene, "INSURED", seen.insurance, aside)
    words = "INS. LOST" if seen.insurance_lost else "INS. WON"
    width = scene.text(words, note or aside.row(aside.h - 5, 5), (TINY,), Align.RIGHT, PLAIN)
    return taken if note else max(taken, width)


def _choices(scene: Scene, choices: Choices, box: Box) -> int:
    width = max(TINY.width(item) for item in choices.items) + 4
    pitch = min(11, box.h // 3)
    top = box.y + (box.h - pitch * len(choices.items)) // 2
    for place, item in enumerate(choices.items):
        row = Box(box.right - width, top + place * pitch, width, 7 if pitch < 10 else 9)
        scene.plate(row, BRIGHT if place == choices.selected else 0, item)
    return width


def _gains(scene: Scene, hint: Hint) -> None:
    """Each action's expected gain, above the key that takes it."""
    layout = scene.layout
    for action, gain in hint.gains:
        key = layout.keys[list(Button).index(BUTTON_FOR[action])]
        forms = (f"{gain:+.1%}", f"{gain:+.0%}", f"{gain * 100:+.0f}") if gain else ("0%",)
        box = layout.gains.column(key.x, key.w)
        ink = BRIGHT if action is hint.best else DIM
        scene.text(forms[0 if layout.wide else -2 :], box, (layout.key_font,), Align.CENTRE, ink)
        if action is Action.SURRENDER:
            # Its key says only MORE.
            beside = layout.gains.column(0, layout.keys[0].w)
            scene.text(("SURRENDER", "SURR"), beside, (TINY,), Align.RIGHT, ink)
