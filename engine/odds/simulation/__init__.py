"""The chart, played at tens of thousands of tables at once.

Python takes about a microsecond to call NumPy, and NumPy about a nanosecond for each element. So
a round is written much as `engine.table` has it, but each variable is an array with an element
for every shoe, and each question about the rules is looked up in an array of ready answers.

    shoes.py       Shuffles the shoes, and carries on with those that run out.
    numbering.py   Gives each hand a number, and draws cards to many at once.
    lookup.py      Asks the rules, the chart and the settlement every question, once.
    rounds.py      Plays a round from each shoe, and then the next, down to the cut card.
    score.py       Keeps all that is reported of a round in one number.
    batches.py     Plays enough shoes for a number of rounds, and tallies them.

Start with `_play_round` in rounds.py. The cards go to the same hands, in the same order, as at a
`Table`; tests/engine/odds/test_same_cards.py holds it to that.
"""
