"""What lies on the table during a round. `engine.table` is what changes it."""

from enum import StrEnum

from msgspec import Struct

from engine.cards import ACE, POINTS, Card, add_points
from engine.game import Funds
from engine.money import Cents
from engine.rules import Rules, insurance_stake, is_blackjack


class Phase(StrEnum):
    BETTING = "betting"
    INSURANCE = "insurance"
    PLAYING = "playing"


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"


class Hand(Struct, gc=False):
    cards: list[Card]
    bet: Funds = 0
    total: int = 0
    soft: bool = False
    outcome: Outcome | None = None

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    def take(self, card: Card) -> None:
        self.cards.append(card)
        self.total, self.soft = add_points(self.total, self.soft, POINTS[card])


def hand_of(cards: list[Card], bet: Cents = 0) -> Hand:
    hand = Hand([], bet)
    for card in cards:
        hand.take(card)
    return hand


class Round(Struct, gc=False):
    """A round keeps the rules that it was dealt with. Once settled, its phase is BETTING again."""

    rules: Rules
    phase: Phase
    dealer: Hand
    """The up card is first and the hole card second."""
    hands: list[Hand]
    active: int = 0
    insurance: Funds = 0
    paid: Funds = 0
    """What came back at the settlement, stakes included."""

    @property
    def cards(self) -> list[Card]:
        return [card for hand in (self.dealer, *self.hands) for card in hand.cards]

    @property
    def dealer_has_blackjack(self) -> bool:
        return is_blackjack(self.dealer.total, len(self.dealer.cards))

    @property
    def player_has_blackjack(self) -> bool:
        hand = self.hands[0]
        return is_blackjack(hand.total, len(hand.cards), splits=len(self.hands) - 1)

    def offers_insurance(self, bankroll: Cents) -> bool:
        """Straight after the deal."""
        affordable = bankroll >= insurance_stake(self.hands[0].bet)
        return self.rules.insurance and POINTS[self.dealer.cards[0]] == ACE and affordable

    @property
    def wagered(self) -> Cents:
        return self.insurance + sum([hand.bet for hand in self.hands])

    @property
    def net(self) -> Cents:
        return self.paid - self.wagered
