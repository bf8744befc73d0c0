"""The table in motion: each frame lies between two tables at rest."""

import math
from collections.abc import Iterator

from PIL import Image

from engine.money import whole_dollars
from firmware.beats import Move
from firmware.draw.cards import card_outline, card_picture
from firmware.draw.fan import size_for
from firmware.draw.layout import Box, Layout
from firmware.draw.ornaments import sparks
from firmware.draw.scene import Element
from firmware.draw.seats import TOTAL_WIDTH
from firmware.draw.table import arrange, status
from firmware.view import Motion, TableView

_RIFFLED_CARDS = 8


def table_elements(view: TableView, layout: Layout) -> list[Element]:
    motion, bankroll = view.motion, view.felt.bankroll
    if motion is None:
        cards = arrange(view.felt, view.extra, layout)
    else:
        cards = list(_moving(motion, layout))
        if motion.move in (Move.PAY, Move.FLOURISH):
            bankroll -= whole_dollars(int((bankroll - motion.before.bankroll) * _left(motion)))
    return status(bankroll, view.bet, view.line, layout) + cards


def _left(motion: Motion) -> float:
    """How much of the way is still to go: things start fast and settle gently."""
    return (1 - motion.progress) ** 2


def _moving(motion: Motion, layout: Layout) -> Iterator[Element]:
    before, after = (arrange(felt, None, layout) for felt in (motion.before, motion.after))
    was = {element.serial: element for element in before if element.serial is not None}
    dealers = {laid.serial for felt in (motion.before, motion.after) for laid in felt.dealer.cards}

    def lane(card: Element) -> Box:
        return (layout.dealer if card.serial in dealers else layout.player).cut(
            left=TOTAL_WIDTH - 1
        )

    if motion.move is Move.FLIP:
        turned = {element.serial: element for element in after}
        for element in before:
            yield _flipping(element, turned.get(element.serial), motion.progress)
        return

    yield from (element for element in after if element.serial is None)
    for card in (element for element in after if element.serial is not None):
        if motion.move is Move.PEEK and card.serial == motion.after.dealer.cards[1].serial:
            yield _squeezed(card, 1 - 0.35 * math.sin(math.pi * motion.progress))
        elif start := was.get(card.serial or 0):
            x, y = (
                round(b + (a - b) * _left(motion))
                for a, b in ((start.x, card.x), (start.y, card.y))
            )
            yield card._replace(x=x, y=y)
        else:
            x = round(card.x + (lane(card).right - card.x) * _left(motion))
            yield _clipped(card._replace(x=x), 0, lane(card).right)
    if not motion.after.hands[0].cards:
        for card in was.values():
            x = round(card.x - lane(card).w * motion.progress**2)
            yield _clipped(card._replace(x=x), lane(card).x, lane(card).right)
        if motion.move is Move.SHUFFLE:
            yield from _riffle(layout.player.cut(left=TOTAL_WIDTH), motion.progress, layout.mode)
    if motion.move is Move.FLOURISH:
        yield from sparks(layout.player, int(motion.progress * 18), 14, layout.mode)


def _flipping(old: Element, new: Element | None, progress: float) -> Element:
    if old.serial is None or new is None or new.image is old.image:
        return old
    return _squeezed(old if progress < 0.5 else new, abs(math.cos(math.pi * progress)))


def _squeezed(card: Element, share: float) -> Element:
    size = max(2, round(card.image.width * share)), card.image.height
    return card._replace(
        image=card.image.resize(size, Image.Resampling.NEAREST),
        mask=card.mask and card.mask.resize(size, Image.Resampling.NEAREST),
        x=card.x + (card.image.width - size[0]) // 2,
    )


def _clipped(card: Element, left: int, right: int) -> Element:
    """The part between two columns, so that a card enters and leaves without crossing text."""
    start = max(0, left - card.x)
    window = start, 0, max(start, min(card.image.width, right - card.x)), card.image.height
    return card._replace(
        image=card.image.crop(window), mask=card.mask and card.mask.crop(window), x=card.x + start
    )


def _riffle(box: Box, progress: float, mode: str) -> Iterator[Element]:
    """The pack parts in two, and the halves feed the middle by turns."""
    size = size_for(box)
    back = card_picture(None, size, size.width, size.height, False, mode)
    mask = card_outline(size.width, size.height)
    middle, reach = box.x + size.width + 4, size.width + 4
    for place in range(_RIFFLED_CARDS):
        side = 1 if place % 2 else -1
        parted = min(1.0, progress * 5)
        returned = min(1.0, max(0.0, (progress - 0.22 - 0.08 * place) * 5))
        offset = side * (reach - place // 2 * 2) * (parted - returned)
        yield Element(back, middle + round(offset), box.y, mask, group=box)
