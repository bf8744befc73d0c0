"""The table in motion: each frame lies between two tables at rest."""

import math
from collections.abc import Iterator

from PIL import Image

from engine.money import whole_dollars
from firmware.animation.beats import Move
from firmware.animation.playback import Motion
from firmware.draw.cards import card_outline, card_picture
from firmware.draw.fan import size_for
from firmware.draw.hands import TOTAL_WIDTH
from firmware.draw.layout import Box, Layout
from firmware.draw.ornaments import sparks
from firmware.draw.scene import Element, Scene
from firmware.draw.table import arrange, status
from firmware.view import TableView

_RIFFLED_CARDS = 8
_FLOURISH_SPARKS = 60
_VERDICT_TRAVEL = 64
_PAYOUTS = {Move.PAY: 2.5, Move.FLOURISH: 6}
"""During each kind of payout, how many times faster than usual things slide into place."""


def draw_table(scene: Scene, view: TableView) -> None:
    layout, motion, bankroll = scene.layout, view.motion, view.seen.bankroll
    if motion and motion.move in _PAYOUTS:
        to_come = (bankroll - motion.before.bankroll) * _remaining(motion.progress)
        bankroll -= whole_dollars(int(to_come))
    scene.elements += status(bankroll, view.bet, view.line, layout)
    draw_cards(scene, view, layout, notes=True)


def draw_cards(scene: Scene, view: TableView, layout: Layout, *, notes: bool) -> None:
    """Call it last, so that a blackjack's sparks keep clear of everything else."""
    motion = view.motion
    if motion is None:
        scene.elements += arrange(view.seen, view.extra, layout, notes)
        return
    scene.elements += _moving(motion, layout, notes)
    if motion.move is Move.FLOURISH:
        scene.elements += _sparks_around(scene.elements, motion.progress, layout)


def _remaining(progress: float) -> float:
    """How much of the way is still to go: things start fast and settle gently."""
    return (1 - min(progress, 1.0)) ** 2


def _moving(motion: Motion, layout: Layout, notes: bool) -> Iterator[Element]:
    before, after = (arrange(seen, None, layout, notes) for seen in (motion.before, motion.after))
    if motion.move is Move.FLIP:
        turned = {element.serial: element for element in after}
        for element in before:
            yield _flipping(element, turned.get(element.serial), motion.progress)
        return

    was = {element.serial: element for element in before if element.serial is not None}
    cards = {element.serial: element for element in after if element.serial is not None}
    dealers = {card.serial for seen in (motion.before, motion.after) for card in seen.dealer.cards}
    # The cards and the verdict are in place while the bankroll is still counting up.
    remaining = _remaining(motion.progress * _PAYOUTS.get(motion.move, 1))

    def lane(serial: int) -> Box:
        return (layout.dealer if serial in dealers else layout.player).cut(left=TOTAL_WIDTH - 1)

    for element in after:
        if element.is_verdict and motion.move in _PAYOUTS:
            yield element._replace(x=element.x + round(_VERDICT_TRAVEL * remaining))
        elif element.serial is None:
            yield element
    for serial, card in cards.items():
        if motion.move is Move.PEEK and serial == motion.after.dealer.cards[1].serial:
            yield squeezed(card, 1 - 0.35 * math.sin(math.pi * motion.progress))
        elif serial in was:
            yield _between(was[serial], card, remaining)
        else:
            entry = lane(serial).right
            yield _clipped(_between(card._replace(x=entry), card, remaining), 0, entry)
    if not any(pile.cards for pile in motion.after.piles):
        for serial, card in was.items():
            swept = card._replace(x=round(card.x - lane(serial).w * motion.progress**2))
            yield _clipped(swept, lane(serial).x, lane(serial).right)
        if motion.move is Move.SHUFFLE:
            yield from _riffle(layout.player.cut(left=TOTAL_WIDTH), motion.progress, layout.mode)


def _between(start: Element, end: Element, remaining: float) -> Element:
    """A card keeps its whole face until its neighbour has nearly covered it."""
    card = start if remaining > 0.3 and start.image.size == end.image.size else end
    x, y = end.x + (start.x - end.x) * remaining, end.y + (start.y - end.y) * remaining
    return card._replace(x=round(x), y=round(y))


def _sparks_around(elements: list[Element], progress: float, layout: Layout) -> list[Element]:
    sky = Box(1, 1, layout.size[0] - 2, layout.keys[0].y - 2)
    taken = [element.box for element in elements]
    stars = sparks(sky, int(progress * 18), _FLOURISH_SPARKS, layout.mode)
    return [star for star in stars if not any(map(star.box.overlaps, taken))]


def _flipping(old: Element, new: Element | None, progress: float) -> Element:
    if old.serial is None or new is None or new.image is old.image:
        return old
    return squeezed(old if progress < 0.5 else new, abs(math.cos(math.pi * progress)))


def squeezed(card: Element, share: float) -> Element:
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
