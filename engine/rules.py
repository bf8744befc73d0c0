"""The table's rules. The round and the odds analyser both ask their questions here."""

from enum import StrEnum
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.cards import ACE
from engine.money import Cents

INFINITE: Final = "infinite"
MOST_DECKS = 8
Decks = Annotated[int, Meta(ge=1, le=MOST_DECKS)] | Literal["infinite"]
Payout = Literal["3:2", "6:5", "1:1", "2:1", "7:5"]
DoubleOn = Literal["any", "9-11", "10-11"]

INSURANCE_PAYS = 2
_LOWEST_DOUBLE = {"9-11": 9, "10-11": 10}


class Action(StrEnum):
    DEAL = "deal"
    INSURE = "insure"
    DECLINE = "decline"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


class Refusal(StrEnum):
    """Why an action is not legal, in words for the player."""

    NOT_NOW = "not now"
    NO_MONEY = "not enough money"
    NOT_A_PAIR = "not a pair"
    TWO_CARDS_ONLY = "only on two cards"
    NO_SPLITS = "no splits at this table"
    NO_MORE_SPLITS = "no more splits"
    NO_RESPLIT_OF_ACES = "aces split only once"
    ONE_CARD_ON_ACES = "split aces take one card"
    NO_DOUBLE_AFTER_SPLIT = "no double after a split"
    DOUBLE_9_TO_11 = "double on hard 9-11 only"
    DOUBLE_10_TO_11 = "double on hard 10-11 only"
    NO_SURRENDER = "no surrender at this table"
    FIRST_DECISION_ONLY = "first decision only"


def is_blackjack(total: int, cards: int, splits: int = 0) -> bool:
    return total == 21 and cards == 2 and not splits


def insurance_stake(bet: Cents) -> Cents:
    return bet // 2


class Rules(Struct, frozen=True):
    """The `table` section of the config.

    The `refuse_` methods judge a hand by the rules alone, whatever the bankroll. `splits` counts
    the round's splits so far, and `first` is the points of the hand's first card.
    """

    decks: Decks = 1
    shuffle_every_round: bool = False
    reshuffle_at: Annotated[int, Meta(ge=0)] = 15
    dealer_hits_soft_17: bool = True
    blackjack_pays: Payout = "3:2"
    double_on: DoubleOn = "any"
    double_after_split: bool = True
    max_splits: Annotated[int, Meta(ge=0, le=7)] = 3
    resplit_aces: bool = True
    hit_split_aces: bool = True
    surrender: bool = True
    insurance: bool = False

    def blackjack_win(self, bet: Cents) -> Cents:
        """Exact for any whole-dollar bet."""
        wins, staked = self.blackjack_pays.split(":")
        return bet * int(wins) // int(staked)

    def dealer_hits(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def refuse_hit(self, first: int, splits: int) -> Refusal | None:
        if splits and first == ACE and not self.hit_split_aces:
            return Refusal.ONE_CARD_ON_ACES
        return None

    def refuse_double(self, first: int, total: int, soft: bool, splits: int) -> Refusal | None:
        """For a hand of two cards."""
        if splits and not self.double_after_split:
            return Refusal.NO_DOUBLE_AFTER_SPLIT
        if self.double_on != "any" and (soft or not _LOWEST_DOUBLE[self.double_on] <= total <= 11):
            return Refusal.DOUBLE_9_TO_11 if self.double_on == "9-11" else Refusal.DOUBLE_10_TO_11
        return self.refuse_hit(first, splits)

    def refuse_split(self, first: int, second: int, splits: int) -> Refusal | None:
        """For a hand of two cards."""
        if first != second:
            return Refusal.NOT_A_PAIR
        if splits >= self.max_splits:
            return Refusal.NO_MORE_SPLITS if splits else Refusal.NO_SPLITS
        if splits and first == ACE and not self.resplit_aces:
            return Refusal.NO_RESPLIT_OF_ACES
        return None

    def refuse_surrender(self, splits: int) -> Refusal | None:
        """For a hand of two cards."""
        if not self.surrender:
            return Refusal.NO_SURRENDER
        return Refusal.FIRST_DECISION_ONLY if splits else None
