"""The table as the player can see it, which during an animation lags behind the engine."""

from itertools import count

from msgspec import Struct
from msgspec.structs import astuple

from engine.cards import DECK, Card
from engine.counting import count_of
from engine.money import Cents
from engine.round import Hand, Outcome, Phase, Round, hand_of
from engine.rules import INFINITE
from engine.settlement import winnings
from engine.table import Table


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


class SeenShoe(Struct, frozen=True):
    size: int = 0
    """Zero for an infinite deck, which has no gauge and no count."""
    left: int = 0
    cut_at: int = 0
    count: int = 0
    """Hi-Lo, of the cards shown since the shuffle."""
    shuffle_next: bool = False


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
    shoe: SeenShoe = SeenShoe()

    @property
    def question(self) -> object:
        """The part that a player's next press answers. The rest is decoration."""
        return self.dealer.cards, [pile.cards for pile in self.hands], self.active, self.net


def seen_table(table: Table, round: Round | None, name: str = "") -> SeenTable:
    """What shows when nothing is moving."""
    game, shoe = table.game, seen_shoe(table)
    if round is None:
        return SeenTable(game.bankroll, astuple(game.record), name=name, shoe=shoe)
    settled = round.phase is Phase.BETTING
    serials = count()

    def pile(hand: Hand, face_down: int | None = None) -> Pile:
        cards = (None if place == face_down else card for place, card in enumerate(hand.cards))
        gain = winnings(hand.outcome, hand.bet, round.rules) if hand.outcome else 0
        shown = tuple(SeenCard(next(serials), card) for card in cards)
        return Pile(shown, hand.bet, hand.outcome, gain)

    return SeenTable(
        game.bankroll,
        astuple(game.record),
        dealer=pile(round.dealer, face_down=None if settled else 1),
        hands=tuple(pile(hand) for hand in round.hands),
        active=None if settled else round.active,
        insurance=round.insurance,
        # No secret: the dealer peeks as soon as it is staked.
        insurance_lost=round.insurance > 0 and not round.dealer_has_blackjack,
        net=round.net if settled else None,
        name=name,
        shoe=shoe,
    )


def seen_shoe(table: Table) -> SeenShoe:
    shoe, round = table.shoe, table.round_in_play
    due = round is None and shoe.is_due(table.rules)
    if shoe.decks == INFINITE:
        return SeenShoe(shuffle_next=due)
    unseen = shoe.cards + (round.dealer.cards[1:] if round else [])
    cut_at = 0 if table.rules.shuffle_every_round else table.rules.reshuffle_at
    return SeenShoe(len(DECK) * shoe.decks, len(shoe.cards), cut_at, -count_of(unseen), due)


def stake_in_view(seen: SeenTable) -> Cents:
    """The bet on the hand in play, or on them all while the dealer plays."""
    if seen.active is None:
        return sum(pile.bet for pile in seen.hands)
    return seen.hands[seen.active].bet
