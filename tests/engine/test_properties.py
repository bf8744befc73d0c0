"""What must hold under any rules and any play."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from random import Random

import pytest

from engine import events
from engine.betting import Betting
from engine.cards import DECK
from engine.round import Phase
from engine.rules import Action, Rules
from engine.table import IllegalActionError, Table
from tests.settings import random_betting, random_rules

SEEDS = range(60)


def random_play(seed, steps=400):
    """Yields the table and the events after each random legal action."""
    rng = Random(seed)
    table = Table(Rules(**random_rules(rng)), Betting(**random_betting(rng)), Random(seed))
    table.game.bankroll *= 5
    yield table, []
    for _ in range(steps):
        if not (legal := table.legal):
            return
        action = Action.SPLIT if Action.SPLIT in legal else rng.choice(legal)
        amount = None
        if action is Action.DOUBLE:
            amount = 100 * rng.randint(1, table.most_to_double // 100)
        if action is Action.DEAL:
            table.game.bet = table.betting.step(table.bet, rng.randint(-2, 2), table.game.bankroll)
        yield table, table.act(action, amount)


def worth(cards):
    hard = sum(min("A23456789TJQK".index(card[0]) + 1, 10) for card in cards)
    return hard + 10 if hard <= 11 and any(card[0] == "A" for card in cards) else hard


def fair_net(round):
    """The settlement worked out afresh from the cards."""
    dealer = worth(round.dealer.cards)
    dealer_natural = dealer == 21 and len(round.dealer.cards) == 2
    net = round.insurance * (2 if dealer_natural else -1)
    for hand in round.hands:
        total = worth(hand.cards)
        if hand.outcome == "surrender":
            net -= Fraction(hand.bet, 2)
        elif total == 21 and len(hand.cards) == 2 and len(round.hands) == 1:
            net += (
                hand.bet * Fraction(round.rules.blackjack_pays.replace(":", "/")) * (dealer != 21)
            )
        elif total > 21 or total < dealer <= 21:
            net -= hand.bet
        elif total != dealer:
            net += hand.bet
    return net


@pytest.mark.parametrize("seed", SEEDS)
def test_money_is_conserved(seed):
    play = random_play(seed)
    owned = next(play)[0].game.bankroll
    for table, _ in play:
        in_play = table.phase is not Phase.BETTING
        owned += 0 if in_play else fair_net(table.round)
        assert table.game.bankroll + table.round.wagered * in_play == owned
        assert type(table.game.bankroll) is int
        assert table.game.bankroll >= 0


def test_no_card_is_duplicated_or_lost():
    refills = 0
    for seed in SEEDS:
        discarded, on_table = [], []
        for table, happened in random_play(seed):
            if table.rules.decks == "infinite":
                break
            if events.HoleDealt() in happened:
                discarded += on_table
            if events.Shuffled() in happened:
                refills += events.HoleDealt() not in happened
                discarded = []
            on_table = table.round.cards if table.round else []
            everything = Counter(table.shoe.cards + on_table + discarded)
            assert everything == Counter(DECK * table.rules.decks)
    assert refills > 10


@pytest.mark.parametrize("seed", SEEDS[:15])
def test_an_illegal_action_changes_nothing(seed):
    for table, _ in random_play(seed, steps=60):
        before = deepcopy((table.game, table.round, table.shoe)), table.rng.getstate()
        for action in set(Action) - set(table.legal):
            with pytest.raises(IllegalActionError):
                table.act(action)
        assert ((table.game, table.round, table.shoe), table.rng.getstate()) == before
