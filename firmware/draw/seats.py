"""Hands with their totals: the dealer's, and one to eight of the player's.

A hand is drawn open (a large total and full cards), sunk (a line of text over shorter cards) or,
when there is room for no more, as a tag that holds only its total.
"""

from collections.abc import Sequence

from firmware.art.fonts import BIG, TINY
from firmware.draw.fan import fan_width, lay_fan, size_for
from firmware.draw.layout import Box
from firmware.draw.scene import BRIGHT, DIM, FAINT, PLAIN, Align, Scene
from firmware.felt import Pile

TOTAL_WIDTH = 26
_SUNK_HEADER = 6
_SUNK_WIDTH = 30
_TAG = Box(0, 0, 17, 6)
_GAP = 2


def open_hand(scene: Scene, pile: Pile, name: str, box: Box) -> None:
    _large_total(scene, pile, name, box.column(0, TOTAL_WIDTH - _GAP))
    lay_fan(scene, pile.cards, box.cut(left=TOTAL_WIDTH))


def player_hands(scene: Scene, hands: Sequence[Pile], active: int | None, box: Box) -> None:
    if len(hands) == 1:
        open_hand(scene, hands[0], "YOU", box)
    elif active is None:
        _side_by_side(scene, hands, box)
    else:
        _around_active(scene, hands, active, box)


def _large_total(scene: Scene, pile: Pile, name: str, box: Box) -> None:
    seen, roomy = pile.seen, box.h > 30
    note = "BUST" if seen.total > 21 else "SOFT" if seen.soft else ""
    total = str(seen.total or "")
    if roomy:
        box = box.row((box.h - 32) // 2, 32)
        scene.text(name, box.row(0, 5), (TINY,), Align.CENTRE, DIM)
        scene.plate(box.row(7, 17), FAINT, total, BIG)
        scene.text(note, box.row(26, 5), (TINY,), Align.CENTRE)
        return
    if box.h < 23 and note:
        name, note = note, ""
    scene.text(name, box.row(0, 5), (TINY,), Align.CENTRE)
    scene.text(total, box.row(6, 11), (BIG,), Align.CENTRE)
    scene.text(note, box.row(18, 5), (TINY,), Align.CENTRE)


def _total_forms(pile: Pile) -> tuple[str, str]:
    seen = pile.seen
    if pile.outcome:
        text = f"{seen.total} {pile.outcome.upper()}"
        return text, text
    if seen.total > 21:
        return f"{seen.total} BUST", "BUST"
    total = str(seen.total or "")
    return (f"SOFT {total}", f"S{total}") if seen.soft else (total, total)


def _sunk_hand(scene: Scene, pile: Pile, box: Box) -> None:
    ink = BRIGHT if pile.outcome else PLAIN
    scene.text(_total_forms(pile), box.row(0, 5), (TINY,), ink=ink)
    lay_fan(scene, pile.cards, box.cut(top=_SUNK_HEADER))


def _side_by_side(scene: Scene, hands: Sequence[Pile], box: Box) -> None:
    box = box.cut(left=1, right=-_GAP)
    rows = 1 if box.w // len(hands) >= _SUNK_WIDTH else 2
    columns = -(-len(hands) // rows)
    width, pitch = box.w // columns, (box.h + 2) // rows
    for place, pile in enumerate(hands):
        row, column = divmod(place, columns)
        cell = Box(box.x + column * width, box.y + row * pitch, width - _GAP, pitch - 2)
        _sunk_hand(scene, pile, cell.cut(bottom=-1) if rows > 1 and cell.h < 12 else cell)


def _around_active(scene: Scene, hands: Sequence[Pile], active: int, box: Box) -> None:
    size, waiting = size_for(box), len(hands) - 1
    needed = TOTAL_WIDTH + size.pitch * max(3, len(hands[active].cards)) + 1
    sunk_width = min((box.w - needed) // waiting, fan_width(2, size) + 2 * _GAP + 1)
    before, after = hands[:active], hands[active + 1 :]
    if sunk_width >= 2 * size.pitch + 2 * _GAP:
        left, right = sunk_width * len(before), sunk_width * len(after)
        for place, pile in enumerate(before):
            _sunk_hand(scene, pile, box.column(sunk_width * place + 1, sunk_width - 3))
        for place, pile in enumerate(after):
            _sunk_hand(
                scene, pile, box.column(box.w - right + sunk_width * place + 3, sunk_width - 3)
            )
    else:
        rows = (box.h + 1) // _TAG.h
        left, right = (-(-len(side) // rows) * _TAG.w for side in (before, after))
        _tags(scene, before, box.column(0, left), rows)
        _tags(scene, after, box.column(box.w - right + _GAP, right), rows)
    open_hand(scene, hands[active], "YOU", box.cut(left=left, right=right))


def _tags(scene: Scene, hands: Sequence[Pile], box: Box, rows: int) -> None:
    for place, pile in enumerate(hands):
        column, row = divmod(place, rows)
        tag = Box(box.x + column * _TAG.w, box.y + row * _TAG.h, _TAG.w - _GAP, 5)
        scene.text(_total_forms(pile), tag, (TINY,), Align.CENTRE, PLAIN)
