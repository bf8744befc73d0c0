"""The pages that a player can read, from the menu or while the cabinet is idle."""

from engine.game import Game
from firmware import facts
from firmware.draw.figures import short_count
from firmware.screens.stage import Stage
from firmware.screens.widgets import Page, row_pages, text_pages
from firmware.view import RecordView

HOW_TO_PLAY = (
    "Get closer to 21 than the dealer. Go over 21 and you bust: you lose.",
    "J, Q and K count 10. An ace is 11 (a soft hand) or 1, whichever suits you.",
    "Hit: take a card.\nStand: take no more. The dealer then draws to 17.",
    "Double: raise your bet and take just one more card.",
    "Split: play a pair as two hands, with a bet on each.",
    "An ace and a ten as your first two cards is blackjack, and wins at once.",
    "Under More, surrender gives up the hand for half your bet back.",
    "The bottom row shows what each button does now.",
)
_ABOUT_HINTS = "Hint shows the best play, and what each play wins or loses on average."


def record_page(title: str, game: Game) -> RecordView:
    rows = *facts.record_rows(game.record, short_count), *facts.grade_rows(game)
    return RecordView(title, game.bankroll, rows)


def rule_pages(stage: Stage) -> list[Page]:
    config = stage.house.config
    rows = facts.rule_rows(config.table, config.betting)
    if config.cabinet.coach:
        rows.insert(3, facts.edge_row(stage.coach.player_return(config.table)))
    return row_pages("Table rules", rows, stage.page_rows)


def score_pages(stage: Stage) -> list[Page]:
    pages = row_pages("High scores", facts.score_rows(stage.house.scores), stage.page_rows)
    invitation = "Cash out with more than you began with, and your name goes here."
    return pages or text_pages("High scores", [invitation])


def how_to_pages(stage: Stage) -> list[Page]:
    hints = (_ABOUT_HINTS,) if stage.house.config.cabinet.coach else ()
    return text_pages("How to play", HOW_TO_PLAY + hints)


def notice_pages(stage: Stage) -> list[Page]:
    return text_pages("Notice", list(stage.messages.notices.values()) or ["All is well again."])
