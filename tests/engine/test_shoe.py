from random import Random

import pytest

from engine.cards import DECK, CardError, parse_cards
from engine.events import Shuffled
from engine.rules import Rules
from engine.shoe import Shoe
from tests.engine.dealing import deal


@pytest.mark.parametrize(("left", "due"), [(16, False), (15, True), (0, True)])
def test_the_shoe_is_shuffled_at_the_cut_card(left, due):
    assert Shoe(1, list(DECK[:left])).is_due(Rules(reshuffle_at=15)) == due


def test_shuffling_every_round_leaves_a_fresh_shoe_alone():
    rules = Rules(decks=2, shuffle_every_round=True)
    assert not Shoe(2, list(DECK * 2)).is_due(rules)
    assert Shoe(2, list(DECK * 2)[1:]).is_due(rules)


def test_an_infinite_shoe_is_never_shuffled():
    assert not Shoe("infinite", []).is_due(Rules(decks="infinite", shuffle_every_round=True))


def test_an_empty_shoe_is_refilled_from_the_discards_only():
    table = deal("2S 3S", "9C TD", decks=1)
    table.shoe.cards = []
    assert Shuffled() in table.play("hit").events
    assert sorted(table.shoe.cards + table.round.cards) == sorted(DECK)
    assert table.shoe.cards != [card for card in DECK if card in table.shoe.cards]


def test_stacking_moves_cards_and_adds_none():
    shoe = Shoe.stacked(2, Random(1), ["AS", "AS", "9H"])
    assert shoe.cards[:-4:-1] == ["AS", "AS", "9H"]
    assert sorted(shoe.cards) == sorted(DECK * 2)


def test_a_shoe_cannot_be_stacked_with_more_than_it_holds():
    with pytest.raises(CardError, match=r"too many of AS: the shoe has 1$"):
        Shoe.stacked(1, Random(1), ["AS", "AS"])
    with pytest.raises(CardError, match="on the table"):
        Shoe.stacked(1, Random(1), ["AS"], on_table=["AS"])


def test_cards_are_read_as_people_type_them():
    assert parse_cards("as, 10H  Td") == ["AS", "TH", "TD"]
    with pytest.raises(CardError, match="'1S' is not a card"):
        parse_cards("AS 1S")


def test_a_fresh_shoe_is_in_the_generators_order():
    assert Shoe.shuffled(1, Random(1)) == Shoe.shuffled(1, Random(1)) != Shoe.shuffled(1, Random(2))


def test_the_discards_are_neither_in_the_shoe_nor_on_the_table():
    assert Shoe(1, list(DECK[3:])).discards(on_table=DECK[:1]) == list(DECK[1:3])
