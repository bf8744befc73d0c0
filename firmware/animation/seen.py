"""The table as the player can see it, which during an animation lags behind the engine."""

from itertools import count

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.cards import Card
from engine.game import Game
from engine.money import Cents
from engine.round import Hand, Outcome, Phase, Round, hand_of
from engine.rules import Rules
from engine.settlement import winnings


class SeenCard(Struct, frozen=True):
    """A card on the table. Its serial lets an animation follow it from place to place."""

    serial: int
    face: Card | None
    """None while it is face down."""


class Pile(Struct, frozen=True):
    cards: tuple[SeenCard, ...] = ()
    bet: Cents = 0
    outcome: Outcome | None = None
    winnings: Cents = 0

    @property
    def face_up(self) -> Hand:
        return hand_of([card.face for card in self.cards if card.face])


class SeenTable(Struct, frozen=True, cache_hash=True):
    bankroll: Cents
    record: tuple[int, ...]
    """The fields of a `Record`."""
    dealer: Pile = Pile()
    hands: tuple[Pile, ...] = ()
    active: int | None = None
    insurance: Cents = 0
    insurance_lost: bool = False
    net: Cents | None = None
    """Set once the result is showing."""
    name: str = ""
    """Whose game it is, if anyone has said."""

    @property
    def question(self) -> object:
        """The part that a player's next press answers. The rest is decoration."""
        return self.dealer.cards, [pile.cards for pile in self.hands], self.active, self.net


def seen_table(game: Game, round: Round | None, name: str = "") -> SeenTable:
    """What shows when nothing is moving."""
    if round is None:
        return SeenTable(game.bankroll, astuple(game.record), name=name)
    settled = round.phase is Phase.BETTING
    serials = count()

    def pile(hand: Hand, face_down: int | None = None) -> Pile:
        cards = (None if place == face_down else card for place, card in enumerate(hand.cards))
        pile = Pile(tuple(SeenCard(next(serials), card) for card in cards), hand.bet)
        return with_result(pile, hand, round.rules)

    return SeenTable(
        game.bankroll,
        astuple(game.record),
        dealer=pile(round.dealer, face_down=None if settled else 1),
        hands=tuple(pile(hand) for hand in round.hands),
        active=None if settled else round.active,
        insurance=round.insurance,
        insurance_lost=insurance_is_lost(round),
        net=round.net if settled else None,
        name=name,
    )


def with_result(pile: Pile, hand: Hand, rules: Rules) -> Pile:
    gain = winnings(hand.outcome, hand.bet, rules) if hand.outcome else 0
    return replace(pile, outcome=hand.outcome, winnings=gain)


def insurance_is_lost(round: Round) -> bool:
    """No secret: the dealer peeks as soon as it is staked."""
    return round.insurance > 0 and not round.dealer_has_blackjack


def stake_in_view(seen: SeenTable) -> Cents:
    """The bet on the hand in play, or on them all while the dealer plays."""
    if seen.active is None:
        return sum(pile.bet for pile in seen.hands)
    return seen.hands[seen.active].bet
