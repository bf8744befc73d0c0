"""For the two drills that show a hand: its name, its cards, and when it comes up."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.cards import DECK, POINTS, Card, rank_name
from engine.chart import Square
from engine.rules import MOST_DECKS

_REVISION_SHARE = 0.3
"""How often the next hand is one that was missed, while there are any."""


def name_of(square: Square | None) -> str:
    """As players write it, such as `16 v 10`, `Soft 18 v A` or `8,8 v 6`. None is insurance."""
    if square is None:
        return "Insurance"
    upcard = rank_name(square.upcard)
    if square.section == "pairs":
        return f"{rank_name(square.row)},{rank_name(square.row)} v {upcard}"
    if square.section == "soft":
        return f"Soft {square.row} v {upcard}"
    return f"{square.row} v {upcard}"


def cards_for(hand: Sequence[int], upcard: int, rng: Random) -> tuple[list[Card], Card]:
    """Real cards for these points, all different if one deck has enough of them."""
    shoe = rng.sample(DECK, len(DECK)) * MOST_DECKS

    def take(points: int) -> Card:
        card = next(card for card in shoe if POINTS[card] == points)
        shoe.remove(card)
        return card

    # With its low cards first, a longer hand does not look as if it had hit a good total.
    order = rng.sample(hand, 2) if len(hand) == 2 else sorted(hand)
    return [take(points) for points in order], take(upcard)


def next_hand(
    weights: Mapping[str, float], missed: Mapping[str, float], last: str | None, rng: Random
) -> str:
    """Choose a name by its weight, or now and then one that was missed. Avoids `last`."""
    usual = {name: weight for name, weight in weights.items() if name != last} or weights
    to_revise = {name: times for name, times in missed.items() if name != last}
    chosen_from = to_revise if to_revise and rng.random() < _REVISION_SHARE else usual
    return rng.choices(list(chosen_from), list(chosen_from.values()))[0]
