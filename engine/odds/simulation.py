"""Rounds through the cabinet's own table, at a flat bet."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import Self

import numpy as np
from msgspec import Struct, field, structs

from engine.betting import Betting
from engine.cards import POINTS, Card
from engine.game import Record
from engine.money import DOLLAR, Cents
from engine.odds.chart import Chart
from engine.round import Phase, Round
from engine.rules import Action, Rules
from engine.table import Table

BET: Cents = DOLLAR
_BOTTOMLESS = 10**15 * DOLLAR

Strategy = Callable[[Table, Round], Action]


class SeededRng:
    """Plain and repeatable; it shuffles several times as fast as `random.Random`."""

    def __init__(self, *seed: int) -> None:
        self._generator = np.random.default_rng(seed)
        self._random = Random(self._generator.bytes(16)).random

    def shuffle(self, cards: list[Card], /) -> None:
        self._generator.shuffle(cards)

    def choice(self, cards: Sequence[Card], /) -> Card:
        return cards[int(self._random() * len(cards))]


class Tally(Struct, frozen=True):
    nets: Counter[Cents] = field(default_factory=Counter)
    """How many rounds ended with each gain or loss."""
    record: Record = field(default_factory=Record)

    def __add__(self, other: Self) -> Self:
        counts = zip(structs.astuple(self.record), structs.astuple(other.record), strict=True)
        return type(self)(self.nets + other.nets, Record(*map(sum, counts)))

    @property
    def rounds(self) -> int:
        return self.nets.total()

    @property
    def mean(self) -> float:
        """In bets per round, like `deviation` and `standard_error`."""
        return sum(net * count for net, count in self.nets.items()) / self.rounds / BET

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = sum((net / BET - mean) ** 2 * count for net, count in self.nets.items())
        return sqrt(squares / max(1, self.rounds - 1))

    @property
    def standard_error(self) -> float:
        return self.deviation / sqrt(self.rounds)

    def share_of_rounds(self, sign: int) -> float:
        """Those won (1), pushed (0) or lost (-1), all hands taken together."""
        return sum(count for net, count in self.nets.items() if np.sign(net) == sign) / self.rounds


def flat_bet_table(rules: Rules, rng: SeededRng) -> Table:
    """With a bankroll that never limits the play."""
    table = Table(rules, Betting(min_bet=BET // DOLLAR), rng)
    table.game.bankroll = _BOTTOMLESS
    return table


def play(table: Table, strategy: Strategy, rounds: int) -> Tally:
    nets: dict[Cents, int] = {}
    game, act, deal, over = table.game, table.act, Action.DEAL, Phase.BETTING
    for _ in range(rounds):
        before = game.bankroll
        act(deal)
        while (round := table.round) and round.phase is not over:
            act(strategy(table, round))
        net = game.bankroll - before
        nets[net] = nets.get(net, 0) + 1
    return Tally(Counter(nets), game.record)


def by_chart(chart: Chart) -> Strategy:
    hard, soft, pairs = chart.hard, chart.soft, chart.pairs
    offered, answer = Phase.INSURANCE, Action.INSURE if chart.insure else Action.DECLINE
    stand = Action.STAND

    def decide(table: Table, round: Round) -> Action:
        if round.phase is offered:
            return answer
        hand = round.hands[round.active]
        cards = hand.cards
        if pairs and len(cards) == 2 and POINTS[cards[0]] == POINTS[cards[1]]:
            row = pairs[POINTS[cards[0]]]
        else:
            row = (soft if hand.soft else hard)[hand.total]
        for action in row[POINTS[round.dealer.cards[0]]]:
            if action is stand or not table.refusal(action):
                break
        return action

    return decide


def simulate(rules: Rules, chart: Chart, rounds: int, seed: tuple[int, ...]) -> Tally:
    return play(flat_bet_table(rules, SeededRng(*seed)), by_chart(chart), rounds)
