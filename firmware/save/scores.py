"""The two top tens. A tie goes to the older score."""

from engine.challenge import Challenge
from engine.game import Game
from firmware.save.snapshot import TOP_SCORES, Owner, Score

UNNAMED = "---"


def enter_game(top_ten: list[Score], game: Game, owner: Owner | None) -> Score | None:
    """Returns its entry, if it ended above where it began and earned a place."""
    if game.bankroll <= game.starting_bankroll:
        return None
    score = Score(owner.initials if owner and owner.is_named else UNNAMED, game.bankroll)
    _admit(top_ten, [score])
    return score if any(score is kept for kept in top_ten) else None


def enter_challenge(top_ten: list[Score], challenge: Challenge | None) -> None:
    """Once only, and only if it was played to its end."""
    if challenge and challenge.next_turn is None and not challenge.scored:
        challenge.scored = True
        scores = [
            Score(UNNAMED, entrant.game.bankroll, entrant.game.right_percent, player)
            for player, entrant in enumerate(challenge.entrants, 1)
            if challenge.is_solvent(entrant)
        ]
        _admit(top_ten, scores)


def _admit(top_ten: list[Score], new: list[Score]) -> None:
    top_ten[:] = sorted(top_ten + new, key=lambda score: -score.bankroll)[:TOP_SCORES]
