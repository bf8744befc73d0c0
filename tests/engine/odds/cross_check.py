"""Long checks of the analyser, which the tests run briefly and the benchmarks at length."""

from functools import cache
from random import Random

import numpy as np

from engine.cards import DECK, POINTS
from engine.odds.coach import advise
from engine.odds.edge import round_value
from engine.odds.pool import ALL_POINTS, Pool
from engine.odds.simulation import BET, SeededRng, flat_bet_table, play
from engine.position import Position, count_points
from engine.rules import Rules

FRESH_EVERY_ROUND = Rules(shuffle_every_round=True)
DEPTH_RULES = Rules(hit_split_aces=False, resplit_aces=False)


def play_by_analyser(rules, rounds, seed):
    """The play that the exact edge assumes: the best for the cards in each hand."""
    return play(flat_bet_table(rules, SeededRng(*seed)), _by_hand, rounds)


def _by_hand(table, round):
    first, *rest = (POINTS[card] for card in round.hands[round.active].cards)
    splits = len(round.hands) - 1
    hand = (first, *sorted(rest)) if splits else tuple(sorted([first, *rest]))
    return _best(round.rules, hand, POINTS[round.dealer.cards[0]], tuple(table.legal), splits)


@cache
def _best(rules, hand, upcard, legal, splits):
    unseen = Pool.fresh(rules.decks).without(*hand, upcard, *hand[:1] * splits).counts
    return advise(Position(rules, hand, upcard, unseen, (), legal, splits, BET, 100 * BET)).best


def return_at_depth(cards_left, samples, seed):
    """In percent, with its standard error. Each rank's average effect is taken out as noise."""
    rng, effects = Random(seed), _effects_of_removal()
    results = []
    for _ in range(samples):
        left = count_points(rng.sample(DECK, cards_left))
        expected = -51 * (effects @ left) / cards_left
        results.append(100 * (round_value(DEPTH_RULES, Pool(left)).real - expected))
    return np.mean(results), np.std(results, ddof=1) / samples**0.5


@cache
def _effects_of_removal():
    """Centred, so that they add up to exactly zero over a deck."""
    deck = Pool.fresh(1)
    effects = np.array([round_value(DEPTH_RULES, deck.without(card)).real for card in ALL_POINTS])
    return effects - effects @ deck.counts / deck.size
