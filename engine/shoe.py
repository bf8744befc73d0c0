"""The shoe. Its discards are not stored: they are whatever is neither in it nor on the table."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol, Self

from msgspec import Struct

from engine.cards import DECK, Card, CardError
from engine.rules import INFINITE, Decks, Rules


class Rng(Protocol):
    """The part of `random.Random` that the engine uses."""

    def shuffle(self, cards: list[Card], /) -> None: ...
    def choice(self, cards: Sequence[Card], /) -> Card: ...


class Shoe(Struct):
    decks: Decks
    cards: list[Card]
    """The next card is the last. An infinite shoe holds only cards that were stacked."""

    @classmethod
    def shuffled(cls, decks: Decks, rng: Rng) -> Self:
        cards = [] if decks == INFINITE else list(DECK) * decks
        rng.shuffle(cards)
        return cls(decks, cards)

    @classmethod
    def stacked(
        cls, decks: Decks, rng: Rng, top: Sequence[Card], on_table: Sequence[Card] = ()
    ) -> Self:
        """A fresh shoe that deals `top` first."""
        shoe = cls.shuffled(decks, rng)
        if decks != INFINITE:
            for card in (*on_table, *top):
                if card not in shoe.cards:
                    raise CardError(
                        f"too many of {card}: the shoe has {decks}"
                        + (", counting those on the table" if card in on_table else "")
                    )
                shoe.cards.remove(card)
        shoe.cards += reversed(top)
        return shoe

    @classmethod
    def unpacked(cls, decks: Decks, text: str) -> Self:
        return cls(decks, [text[start : start + 2] for start in range(0, len(text), 2)])

    @property
    def packed(self) -> str:
        """The cards run together, which in a save takes less than half the room of a list."""
        return "".join(self.cards)

    def is_due(self, rules: Rules) -> bool:
        """Whether a round under these rules needs a fresh shoe."""
        if self.decks != rules.decks:
            return True
        if self.decks == INFINITE:
            return False
        left = len(self.cards)
        due = rules.shuffle_every_round or left <= rules.reshuffle_at
        return due and left < len(DECK) * self.decks

    def discards(self, on_table: Iterable[Card]) -> list[Card]:
        if self.decks == INFINITE:
            return []
        rest = Counter(DECK * self.decks)
        rest.subtract(self.cards)
        rest.subtract(on_table)
        return list(rest.elements())
