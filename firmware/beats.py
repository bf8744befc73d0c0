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
from firmware import cues
from firmware.felt import Felt, Laid, Pile, insurance_is_lost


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
    after: Felt
    seconds: float
    """At the normal pace."""
    cue: cues.Cue = ()
    caption: str = ""

    @property
    def reveals(self) -> bool:
        """Whether it tells the player something that must be on flash first."""
        return self.move not in (Move.PAUSE, Move.SLIDE, Move.SHUFFLE)


def beats_for(felt: Felt, happened: list[events.Event], game: Game, round: Round) -> list[Beat]:
    """`felt` is from before the action; `game` and `round` are from after it."""
    beats = []
    for event, following in zip_longest(happened, happened[1:]):
        for beat in _show(felt, event, following, game, round):
            beats.append(beat)
            felt = beat.after
    return beats


def _show(
    felt: Felt, event: events.Event, following: events.Event | None, game: Game, round: Round
) -> Iterator[Beat]:
    match event:
        case events.Staked(_, amount) if felt.active is None:
            staked = Pile(bet=amount)
            cleared = Felt(
                felt.bankroll - amount, felt.record, hands=(staked,), active=0, name=felt.name
            )
            yield Beat(Move.SLIDE, cleared, 0.15 if felt.hands else 0, cues.CHIP)
        case events.Staked(seat, amount):
            pile = felt.hands[seat]
            felt = _with_piles(felt, seat, replace(pile, bet=pile.bet + amount))
            yield Beat(Move.SLIDE, replace(felt, bankroll=felt.bankroll - amount), 0.1, cues.CHIP)
        case events.Insured(amount):
            insured = replace(felt, bankroll=felt.bankroll - amount, insurance=amount)
            yield Beat(Move.SLIDE, insured, 0.1, cues.CHIP)
        case events.Shuffled():
            caption = "SHUFFLING THE DISCARDS" if felt.hands[0].cards else "SHUFFLING"
            yield Beat(Move.SHUFFLE, felt, 0.8, cues.SHUFFLE, caption)
        case events.Dealt(seat, card):
            if seat == events.DEALER and felt.dealer.cards:
                yield Beat(Move.PAUSE, felt, 0.35)
            slide = _slide_in(felt, seat)
            yield slide
            if isinstance(following, events.HoleDealt):
                # The hand is turned last, so that it can be answered as soon as it can be read.
                slide = _slide_in(slide.after, events.DEALER)
                yield slide
            yield _turn_last(slide.after, seat, card)
        case events.Peeked():
            yield Beat(Move.PEEK, felt, 0.5, caption="DEALER PEEKS")
            if insurance_is_lost(round):
                yield Beat(Move.PAUSE, replace(felt, insurance_lost=True), 0)
        case events.Split(seat):
            pair = felt.hands[seat]
            felt = _with_piles(felt, seat, *(Pile((laid,), pair.bet) for laid in pair.cards))
            yield Beat(Move.SLIDE, replace(felt, bankroll=felt.bankroll - pair.bet), 0.3, cues.CHIP)
        case events.TurnBegan(seat) if seat != felt.active:
            yield from _linger(felt)
            yield Beat(Move.SLIDE, replace(felt, active=seat), 0.2)
        case events.HoleShown(card):
            yield from _linger(felt)
            if len(felt.hands) > 1:
                felt = replace(felt, active=None)
                yield Beat(Move.SLIDE, felt, 0.2)
            yield _turn_last(felt, events.DEALER, card)
        case events.Settled():
            yield from _pay(felt, game, round)


def _linger(felt: Felt) -> Iterator[Beat]:
    """Time to read a finished hand before attention moves on."""
    yield Beat(Move.PAUSE, felt, 0.25)


def _pay(felt: Felt, game: Game, round: Round) -> Iterator[Beat]:
    yield Beat(Move.PAUSE, felt, 0.3)
    pairs = zip(felt.hands, round.hands, strict=True)
    paid = replace(
        felt,
        hands=tuple(replace(pile, outcome=hand.outcome) for pile, hand in pairs),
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


def _slide_in(felt: Felt, seat: int) -> Beat:
    serial = sum(len(pile.cards) for pile in (felt.dealer, *felt.hands))
    pile = _pile_at(felt, seat)
    longer = replace(pile, cards=(*pile.cards, Laid(serial, None)))
    return Beat(Move.SLIDE, _with_piles(felt, seat, longer), 0.17, cues.CARD)


def _turn_last(felt: Felt, seat: int, card: Card) -> Beat:
    pile = _pile_at(felt, seat)
    *under, last = pile.cards
    turned = replace(pile, cards=(*under, Laid(last.serial, card)))
    return Beat(Move.FLIP, _with_piles(felt, seat, turned), 0.13)


def _pile_at(felt: Felt, seat: int) -> Pile:
    return felt.dealer if seat == events.DEALER else felt.hands[seat]


def _with_piles(felt: Felt, seat: int, *piles: Pile) -> Felt:
    if seat == events.DEALER:
        return replace(felt, dealer=piles[0])
    return replace(felt, hands=(*felt.hands[:seat], *piles, *felt.hands[seat + 1 :]))
