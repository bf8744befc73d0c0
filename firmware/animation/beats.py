"""Turns the engine's events into beats: the small movements that show them, one at a time."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine import events
from engine.cards import Card
from engine.game import Game
from engine.round import Outcome, Round
from firmware.animation import cues
from firmware.animation.seen import Pile, SeenCard, SeenTable, insurance_is_lost, with_result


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


def beats_for(
    seen: SeenTable, happened: list[events.Event], game: Game, round: Round
) -> list[Beat]:
    """`seen` is from before the action; `game` and `round` are from after it."""
    beats = []
    for event, following in zip_longest(happened, happened[1:]):
        for beat in _show(seen, event, following, game, round):
            beats.append(beat)
            seen = beat.after
    return beats


def _show(
    seen: SeenTable, event: events.Event, following: events.Event | None, game: Game, round: Round
) -> Iterator[Beat]:
    match event:
        case events.Staked(_, amount) if seen.active is None:
            staked = Pile(bet=amount)
            cleared = SeenTable(
                seen.bankroll - amount, seen.record, hands=(staked,), active=0, name=seen.name
            )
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
            yield Beat(Move.SHUFFLE, seen, 0.8, cues.SHUFFLE, caption)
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
        case events.Peeked():
            yield Beat(Move.PEEK, seen, 0.5, caption="DEALER PEEKS")
            if insurance_is_lost(round):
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
            yield from _pay(seen, game, round)


def _linger(seen: SeenTable) -> Iterator[Beat]:
    """Time to read a finished hand before attention moves on."""
    yield Beat(Move.PAUSE, seen, 0.25)


def _pay(seen: SeenTable, game: Game, round: Round) -> Iterator[Beat]:
    yield Beat(Move.PAUSE, seen, 0.3)
    pairs = zip(seen.hands, round.hands, strict=True)
    paid = replace(
        seen,
        hands=tuple(with_result(pile, hand, round.rules) for pile, hand in pairs),
        bankroll=game.bankroll,
        record=astuple(game.record),
        active=None,
        net=round.net,
    )
    if round.hands[0].outcome is Outcome.BLACKJACK:
        yield Beat(Move.FLOURISH, paid, 1.2, cues.BLACKJACK)
    else:
        cue = cues.WIN if round.net > 0 else cues.LOSE if round.net < 0 else cues.PUSH
        yield Beat(Move.PAY, paid, 0.45, cue)


def _slide_in(seen: SeenTable, seat: int) -> Beat:
    serial = sum(len(pile.cards) for pile in (seen.dealer, *seen.hands))
    pile = _pile_at(seen, seat)
    longer = replace(pile, cards=(*pile.cards, SeenCard(serial, None)))
    return Beat(Move.SLIDE, _with_piles(seen, seat, longer), 0.17, cues.CARD)


def _turn_last(seen: SeenTable, seat: int, card: Card) -> Beat:
    pile = _pile_at(seen, seat)
    *under, last = pile.cards
    turned = replace(pile, cards=(*under, SeenCard(last.serial, card)))
    return Beat(Move.FLIP, _with_piles(seen, seat, turned), 0.13)


def _pile_at(seen: SeenTable, seat: int) -> Pile:
    return seen.dealer if seat == events.DEALER else seen.hands[seat]


def _with_piles(seen: SeenTable, seat: int, *piles: Pile) -> SeenTable:
    if seat == events.DEALER:
        return replace(seen, dealer=piles[0])
    return replace(seen, hands=(*seen.hands[:seat], *piles, *seen.hands[seat + 1 :]))
