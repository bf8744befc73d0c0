"""Turns the engine's events into beats: the small movements that show them, one at a time."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from engine import events
from engine.cards import Card
from engine.counting import count_of
from engine.round import Outcome
from engine.table import Table
from firmware.animation import cues
from firmware.animation.seen import (
    Pile,
    SeenCard,
    SeenShoe,
    SeenTable,
    seen_table,
)


class Move(Enum):
    PAUSE = auto()
    SLIDE = auto()
    SHUFFLE = auto()
    FLIP = auto()
    PEEK = auto()
    PAY = auto()
    FLOURISH = auto()


class Beat(Struct, frozen=True):
    move: Move
    after: SeenTable
    seconds: float
    """At the normal pace."""
    cue: cues.Cue = ()
    caption: str = ""

    @property
    def reveals(self) -> bool:
        """Whether it tells the player something that must be on flash first."""
        return self.move not in (Move.PAUSE, Move.SLIDE, Move.SHUFFLE)


def beats_for(seen: SeenTable, happened: list[events.Event], table: Table) -> list[Beat]:
    """`seen` is from before the action, and `table` from after it."""
    assert table.round
    beats, final = [], seen_table(table, table.round, seen.name)
    for event, following in zip_longest(happened, happened[1:]):
        for beat in _show(seen, event, following, final):
            beats.append(beat)
            seen = beat.after
    return beats


def _show(
    seen: SeenTable, event: events.Event, following: events.Event | None, final: SeenTable
) -> Iterator[Beat]:
    match event:
        case events.Staked(_, amount) if seen.active is None:
            cleared = SeenTable(seen.bankroll - amount, seen.record, Pile(), (Pile(bet=amount),), 0)
            cleared = replace(cleared, name=seen.name, shoe=seen.shoe)
            yield Beat(Move.SLIDE, cleared, 0.15 if seen.hands else 0, cues.CHIP)
        case events.Staked(seat, amount):
            pile = seen.hands[seat]
            seen = _with_piles(seen, seat, replace(pile, bet=pile.bet + amount))
            yield Beat(Move.SLIDE, replace(seen, bankroll=seen.bankroll - amount), 0.1, cues.CHIP)
        case events.Insured(amount):
            insured = replace(seen, bankroll=seen.bankroll - amount, insurance=amount)
            yield Beat(Move.SLIDE, insured, 0.1, cues.CHIP)
        case events.Shuffled():
            caption = "SHUFFLING THE DISCARDS" if seen.hands[0].cards else "SHUFFLING"
            yield Beat(Move.SHUFFLE, _shuffled(seen, final.shoe), 0.8, cues.SHUFFLE, caption)
        case events.Dealt(seat, card):
            if seat == events.DEALER and seen.dealer.cards:
                yield Beat(Move.PAUSE, seen, 0.35)
            slide = _slide_in(seen, seat)
            yield slide
            if isinstance(following, events.HoleDealt):
                # The hand is turned last, so that it can be answered as soon as it can be read.
                slide = _slide_in(slide.after, events.DEALER)
                yield slide
            yield _turn_last(slide.after, seat, card)
        case events.HoleDealt() if len(seen.dealer.cards) == 1:
            yield _slide_in(seen, events.DEALER)
        case events.Peeked():
            yield Beat(Move.PEEK, seen, 0.5, caption="DEALER PEEKS")
            if final.insurance_lost:
                yield Beat(Move.PAUSE, replace(seen, insurance_lost=True), 0)
        case events.Split(seat):
            pair = seen.hands[seat]
            seen = _with_piles(seen, seat, *(Pile((card,), pair.bet) for card in pair.cards))
            yield Beat(Move.SLIDE, replace(seen, bankroll=seen.bankroll - pair.bet), 0.3, cues.CHIP)
        case events.TurnBegan(seat) if seat != seen.active:
            yield from _linger(seen)
            yield Beat(Move.SLIDE, replace(seen, active=seat), 0.2)
        case events.HoleShown(card):
            yield from _linger(seen)
            if len(seen.hands) > 1:
                seen = replace(seen, active=None)
                yield Beat(Move.SLIDE, seen, 0.2)
            yield _turn_last(seen, events.DEALER, card)
        case events.Settled():
            yield from _pay(seen, final)


def _linger(seen: SeenTable) -> Iterator[Beat]:
    """Time to read a finished hand before attention moves on."""
    yield Beat(Move.PAUSE, seen, 0.25)


def _pay(seen: SeenTable, final: SeenTable) -> Iterator[Beat]:
    yield Beat(Move.PAUSE, seen, 0.3)
    # The cards keep their serials, so that none of them moves.
    hands = (
        replace(new, cards=old.cards) for old, new in zip(seen.hands, final.hands, strict=True)
    )
    paid, net = replace(final, dealer=seen.dealer, hands=tuple(hands)), final.net or 0
    if paid.hands[0].outcome is Outcome.BLACKJACK:
        yield Beat(Move.FLOURISH, paid, 1.2, cues.BLACKJACK)
    else:
        yield Beat(Move.PAY, paid, 0.45, cues.WIN if net > 0 else cues.LOSE if net else cues.PUSH)


def _shuffled(seen: SeenTable, shoe: SeenShoe) -> SeenTable:
    """All but the cards on the table are back in the shoe."""
    out = [card.face for pile in (seen.dealer, *seen.hands) for card in pile.cards]
    count = count_of(filter(None, out))
    return replace(seen, shoe=SeenShoe(shoe.size, shoe.size - len(out), shoe.cut_at, count))


def _drawn(seen: SeenTable, cards: int = 0, count: int = 0) -> SeenTable:
    shoe = seen.shoe
    after = replace(shoe, left=shoe.left - cards, count=shoe.count + count)
    return replace(seen, shoe=after) if shoe.size else seen


def _slide_in(seen: SeenTable, seat: int) -> Beat:
    serial = sum(len(pile.cards) for pile in (seen.dealer, *seen.hands))
    pile = _pile_at(seen, seat)
    longer = replace(pile, cards=(*pile.cards, SeenCard(serial, None)))
    return Beat(Move.SLIDE, _drawn(_with_piles(seen, seat, longer), cards=1), 0.17, cues.CARD)


def _turn_last(seen: SeenTable, seat: int, card: Card) -> Beat:
    pile = _pile_at(seen, seat)
    *under, last = pile.cards
    turned = replace(pile, cards=(*under, SeenCard(last.serial, card)))
    return Beat(Move.FLIP, _drawn(_with_piles(seen, seat, turned), count=count_of([card])), 0.13)


def _pile_at(seen: SeenTable, seat: int) -> Pile:
    return seen.dealer if seat == events.DEALER else seen.hands[seat]


def _with_piles(seen: SeenTable, seat: int, *piles: Pile) -> SeenTable:
    if seat == events.DEALER:
        return replace(seen, dealer=piles[0])
    return replace(seen, hands=(*seen.hands[:seat], *piles, *seen.hands[seat + 1 :]))
