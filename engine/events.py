"""What follows an action, in the order in which a player at the table would see it."""

from msgspec import Struct

from engine.cards import Card
from engine.money import Cents

DEALER = -1
"""The dealer's seat. The player's hands are seats 0, 1, 2... from the left."""


class Event(Struct, frozen=True, gc=False):
    pass


class Shuffled(Event, frozen=True):
    pass


class Staked(Event, frozen=True):
    """The opening bet or a double."""

    seat: int
    amount: Cents


class Insured(Event, frozen=True):
    amount: Cents


class Dealt(Event, frozen=True):
    seat: int
    card: Card


class HoleDealt(Event, frozen=True):
    pass


class Peeked(Event, frozen=True):
    pass


class Split(Event, frozen=True):
    """The seat's second card starts a new hand to its right, with an equal bet."""

    seat: int


class TurnBegan(Event, frozen=True):
    seat: int


class HoleShown(Event, frozen=True):
    card: Card


class Settled(Event, frozen=True):
    wagered: Cents
    paid: Cents
