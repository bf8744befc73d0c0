"""What the panel shows, as data and as a line of text. Like the panel, it gives nothing away."""

from typing import Any

from msgspec.structs import asdict

from engine.game import Record
from engine.money import as_dollars, format_money
from firmware import view as views
from firmware.animation.seen import Pile
from firmware.cabinet.loop import Cabinet
from firmware.screens.screen import Saving
from hal.board import Button

Report = dict[str, Any]


def report(cabinet: Cabinet, now: float) -> Report:
    screen, session = cabinet.screen, cabinet.stack.session
    seen = session.seen
    picture = None if screen.name == "attract" else screen.picture(now)
    extra = picture.extra if isinstance(picture, views.TableView) else None
    choices = picture.choices if isinstance(picture, views.ListView) else extra
    hint = extra if isinstance(extra, views.Hint) else None
    keys = screen.live_keys(now)
    fault = screen.fault if isinstance(screen, Saving) else None
    said = [cabinet.messages.remark or screen.advice, *cabinet.messages.notices.values(), fault]
    return {
        "screen": screen.name,
        "message": " / ".join(filter(None, said)),
        "bankroll": as_dollars(seen.bankroll),
        "bet": as_dollars(session.bet),
        "net": None if seen.net is None else as_dollars(seen.net),
        "insurance": as_dollars(seen.insurance),
        "dealer": _cards(seen.dealer),
        "active": seen.active,
        "hands": [_hand(pile) for pile in seen.hands],
        "record": asdict(Record(*seen.record)),
        "buttons": {button.value: keys[button].label for button in Button if button in keys},
        "menu": asdict(choices) if isinstance(choices, views.Choices) else None,
        "amount": as_dollars(extra.cents) if isinstance(extra, views.Amount) else None,
        "hint": hint and {"best": hint.best, "values": dict(hint.gains)},
        "page": _page(picture),
        "owner": seen.name or None,
        "ignored": cabinet.ignored,
        "asleep": cabinet.asleep,
    }


def as_text(state: Report) -> str:
    def money(dollars: float, *, signed: bool = False) -> str:
        return format_money(round(dollars * 100), signed=signed)

    parts = [state["message"], f"bankroll {money(state['bankroll'])} bet {money(state['bet'])}"]
    if state["page"]:
        parts.append("; ".join(state["page"]))
    elif state["dealer"]:
        parts.append("dealer " + " ".join(state["dealer"]))
        for seat, hand in enumerate(state["hands"]):
            total = f"soft {hand['total']}" if hand["soft"] else hand["total"]
            mark = ">" if seat == state["active"] and len(state["hands"]) > 1 else ""
            parts.append(f"{mark}you {' '.join(hand['cards'])} ({total}) {hand['outcome'] or ''}")
        if state["net"] is not None:
            parts.append(f"net {money(state['net'], signed=True)}")
    if menu := state["menu"]:
        items = enumerate(menu["items"])
        parts.append(", ".join(f"[{item}]" if n == menu["selected"] else item for n, item in items))
    if state["amount"]:
        parts.append(f"double by {money(state['amount'])}")
    if hint := state["hint"]:
        parts.append(" ".join(f"{action} {gain:+.1%}" for action, gain in hint["values"].items()))
    parts.append(" ".join(f"{button}={label}" for button, label in state["buttons"].items()))
    return f"{state['screen']}: " + " | ".join(part.strip() for part in parts if part)


def _cards(pile: Pile) -> list[str]:
    return [card.face or "??" for card in pile.cards]


def _hand(pile: Pile) -> Report:
    seen = pile.face_up
    return {
        "cards": _cards(pile),
        "total": seen.total,
        "soft": seen.soft,
        "bet": as_dollars(pile.bet),
        "outcome": pile.outcome,
    }


def _page(picture: views.Picture | None) -> list[str] | None:
    match picture:
        case views.ListView():
            return [picture.title]
        case views.RowsView() | views.RecordView():
            return [picture.title, *(" ".join(row).strip() for row in picture.rows)]
        case views.TextView():
            return [picture.title, *picture.text.split("\n")]
        case views.EntryView():
            return [picture.title, picture.prompt, picture.letters]
    return None
