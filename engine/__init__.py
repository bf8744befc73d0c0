"""Blackjack itself: cards, rules, the round and the money. No I/O, no clock, no global RNG."""
