"""Play from a shoe that cannot run out: one sweep from the largest hands to the smallest."""

import numpy as np

from engine.odds.dealer import FINAL_TOTALS, NO_BLACKJACK, Weights, dealer_for, finishes
from engine.odds.hands import BUST, draws_to
from engine.odds.play import Play, Prospects
from engine.odds.pool import Pool
from engine.odds.value import LOSS, WIN, showdown
from engine.rules import Rules

# Counted up from a loss, a bust is worth nothing and needs no row of its own. Every deal starts
# as a dealer's bust, which each final total then corrects.
_ABOVE_LOSS = np.array(
    [
        [*(showdown(player, dealer) - WIN for dealer in FINAL_TOTALS), WIN - LOSS]
        for player in range(22)
    ]
)


class FullShoePlay(Play):
    def __init__(
        self,
        rules: Rules,
        held: tuple[int, ...],
        upcards: tuple[int, ...],
        pool: Pool,
        weights: Weights | None = None,
    ) -> None:
        super().__init__(rules, held, upcards)
        draws = draws_to(held, pool)
        totals = draws.totals(held)
        chances = finishes(dealer_for(rules, upcards), draws, pool, weights)
        stand = np.zeros((len(totals) + 1, len(upcards)), dtype=complex)
        stand[:-1] = np.einsum("dc,cdu->du", _ABOVE_LOSS[totals], chances)
        best, may_hit = stand.copy(), totals[:, None] < 21
        for level in reversed(draws.by_size):
            hit = best[draws.after[level]].sum(axis=1)
            np.maximum(stand[level], hit, out=best[level], where=may_hit[level])
        self._after, self._reached = draws.after, chances[NO_BLACKJACK]
        self._stand, self._best = stand, best

    def prospects(self, *drawn: int) -> Prospects:
        row = 0
        for card in drawn:
            row = self._after[row, card - 1]
            if row == BUST:
                nothing = self._stand[BUST]
                return Prospects(nothing.real, nothing, nothing, nothing)
        after, chance = self._after[row], self._reached[row]
        lost = LOSS * chance
        return Prospects(
            chance,
            stand=self._stand[row] + lost,
            hit=self._best[after].sum(axis=0) + lost,
            one_card=self._stand[after].sum(axis=0) + lost,
        )
