"""Who won, what it pays, and how the record counts it."""

from engine.game import Game
from engine.round import Outcome, Round
from engine.rules import INSURANCE_PAYS

# Looked up once, for the same reason as the actions in `engine.table`.
BLACKJACK, WIN, PUSH = Outcome.BLACKJACK, Outcome.WIN, Outcome.PUSH
LOSE, BUST, SURRENDER = Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER


def settle(round: Round, game: Game) -> None:
    """Give each hand its outcome, pay the bankroll and add to the record."""
    record, dealer = game.record, round.dealer.total
    dealer_blackjack = round.dealer_has_blackjack
    paid = round.insurance * (INSURANCE_PAYS + 1) if dealer_blackjack else 0
    if dealer > 21:
        record.dealer_busts += 1
    for hand in round.hands:
        blackjack = hand.total == 21 and len(hand.cards) == 2 and len(round.hands) == 1
        record.blackjacks += blackjack
        if hand.outcome is SURRENDER:
            paid += hand.bet // 2
            record.surrenders += 1
            record.lost += 1
        elif hand.total > 21:
            hand.outcome = BUST
            record.busts += 1
            record.lost += 1
        elif blackjack and not dealer_blackjack:
            hand.outcome = BLACKJACK
            paid += hand.bet + round.rules.blackjack_win(hand.bet)
            record.won += 1
        elif hand.total > dealer or dealer > 21:
            hand.outcome = WIN
            paid += 2 * hand.bet
            record.won += 1
        elif hand.total == dealer:
            hand.outcome = PUSH
            paid += hand.bet
            record.pushed += 1
        else:
            hand.outcome = LOSE
            record.lost += 1
    round.paid = paid
    game.bankroll += paid
