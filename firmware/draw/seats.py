"""Hands with their totals: the dealer's, and one to eight of the player's.

A hand is drawn open (a large total and full cards), sunk (a line of text over shorter cards) or,
when there is room for no more, as a tag that holds only its total.
"""

from collections.abc import Sequence

from engine.round import Outcome
from firmware.art.fonts import BIG, TINY
from firmware.draw.cards import TILE
from firmware.draw.fan import LOWEST_CARD, fan_width, lay_fan, size_for
from firmware.draw.layout import Box
from firmware.draw.scene import BRIGHT, DIM, FAINT, PLAIN, SHADE, Align, Scene, fit
from firmware.felt import Pile

TOTAL_WIDTH = 26
_SUNK_HEADER = 6
_SUNK_WIDTH = 29
_TAG_WIDTH, _TAG_HEIGHT = 15, 9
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
    note = "BUST" if seen.total > 21 else "SOFT" if seen.soft and seen.total < 21 else ""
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


def _total_forms(pile: Pile) -> tuple[str, ...]:
    seen = pile.seen
    total = str(seen.total or "")
    if pile.outcome:
        return (f"{total} {pile.outcome.upper()}",)
    if seen.total > 21:
        return f"{total} BUST", total
    return (f"SOFT {total}", f"S{total}") if seen.soft else (total,)


def _sunk_hand(scene: Scene, pile: Pile, box: Box) -> None:
    ink = BRIGHT if pile.outcome else PLAIN
    scene.text(_total_forms(pile), box.row(0, 5), (TINY,), ink=ink)
    lay_fan(scene, pile.cards, box.cut(top=_SUNK_HEADER))


def _tag(scene: Scene, pile: Pile, box: Box) -> None:
    text, _, _ = fit(_total_forms(pile), (TINY,), box.w - 4)
    scene.plate(box, BRIGHT if pile.outcome is Outcome.WIN else SHADE, text)


def _side_by_side(scene: Scene, hands: Sequence[Pile], box: Box) -> None:
    box = box.cut(left=1, right=-1)
    rows = 1 if box.w // len(hands) >= _SUNK_WIDTH else 2
    columns = -(-len(hands) // rows)
    width, pitch = box.w // columns, (box.h + 2) // rows
    for place, pile in enumerate(hands):
        row, column = divmod(place, columns)
        cell = Box(box.x + column * width, box.y + row * pitch, width - _GAP, pitch - 2)
        if cell.h >= _SUNK_HEADER + TILE:
            _sunk_hand(scene, pile, cell)
        else:
            _tag(scene, pile, cell.cut(left=-1))


def _around_active(scene: Scene, hands: Sequence[Pile], active: int, box: Box) -> None:
    size, before, after = size_for(box), hands[:active], hands[active + 1 :]
    needed = TOTAL_WIDTH + size.pitch * max(3, len(hands[active].cards)) + 1
    pitch = min((box.w - needed) // (len(hands) - 1), fan_width(2, size) + 2 * _GAP)
    if pitch >= 2 * size.pitch + 2 * _GAP and box.h >= _SUNK_HEADER + LOWEST_CARD:
        draw, rows, height, row_pitch = _sunk_hand, 1, box.h, 0
    else:
        draw, rows, height, pitch = _tag, max(2, box.h // 11), _TAG_HEIGHT, _TAG_WIDTH + 3
        row_pitch = min(11, box.h // rows)
    left, right = (-(-len(side) // rows) * pitch for side in (before, after))
    for side, x in ((before, box.x + 1), (after, box.right - right + 3)):
        for place, pile in enumerate(side):
            column, row = divmod(place, rows)
            draw(scene, pile, Box(x + column * pitch, box.y + row * row_pitch, pitch - 3, height))
    open_hand(scene, hands[active], "YOU", box.cut(left=left, right=right))
