"""What makes a table valid: that it is one which `Table` could have left, and can play on from."""

from collections import Counter

from engine.betting import MOST_DOLLARS
from engine.cards import DECK, POINTS
from engine.challenge import ChallengeState
from engine.game import Game
from engine.money import DOLLAR
from engine.round import Hand, Phase, Round
from engine.rules import INFINITE, insurance_stake
from engine.shoe import Shoe

_LARGEST_DOUBLED_BET = 2 * MOST_DOLLARS * DOLLAR


def check_table(game: Game, shoe: Shoe, round: Round | None) -> None:
    cards = Counter(shoe.cards + (round.cards if round else []))
    if not cards.keys() <= set(DECK):
        raise ValueError("there is no such card")
    if shoe.decks != INFINITE and max(cards.values(), default=0) > shoe.decks:
        raise ValueError("a card is there too often")
    if game.right_decisions > game.decisions:
        raise ValueError("the grades are impossible")
    if round and not (_holds_together(round) and _fits_its_phase(round, game, shoe)):
        raise ValueError("the round is impossible")


def check_challenge(state: ChallengeState) -> None:
    if state.turn >= len(state.entrants):
        raise ValueError("the turn is impossible")
    shoe = Shoe.unpacked(state.rules.decks, state.shoe)
    for seat, entrant in enumerate(state.entrants):
        check_table(entrant.game, shoe, state.round if seat == state.turn else None)


def _is_a_hand(hand: Hand) -> bool:
    """Its total is that of its cards, and it took none once it had 21."""
    counted = Hand([])
    for card in hand.cards:
        if counted.total >= 21:
            return False
        counted.take(card)
    return len(hand.cards) >= 2 and (hand.total, hand.soft) == (counted.total, counted.soft)


def _holds_together(round: Round) -> bool:
    in_play, hands = round.phase is not Phase.BETTING, round.hands
    return (
        0 <= round.active < len(round.hands) <= round.rules.max_splits + 1
        and all(map(_is_a_hand, (round.dealer, *hands)))
        and all(0 < hand.bet <= _LARGEST_DOUBLED_BET and hand.bet % DOLLAR == 0 for hand in hands)
        and len({POINTS[hand.cards[0]] for hand in hands}) == 1
        and round.insurance <= insurance_stake(hands[0].bet)
        and all((hand.outcome is None) == in_play for hand in round.hands)
    )


def _fits_its_phase(round: Round, game: Game, shoe: Shoe) -> bool:
    if round.phase is Phase.BETTING:
        return True
    dealer, hand = round.dealer, round.hands[round.active]
    if not game.rounds or shoe.decks != round.rules.decks or len(dealer.cards) > 2:
        return False
    if round.phase is Phase.PLAYING:
        return not round.dealer_has_blackjack and hand.total < 21
    return round.offers_insurance(game.bankroll) and len(round.cards) == 4 and not round.insurance
