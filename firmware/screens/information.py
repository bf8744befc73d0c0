"""The pages that a player can read, from the menu or while the cabinet is idle."""

from dataclasses import dataclass

from engine.game import Game
from firmware import rows
from firmware.coach import Coach
from firmware.draw.figures import short_count
from firmware.messages import Messages
from firmware.save.state import SavedState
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
    lines = *rows.record_rows(game.record, short_count), *rows.grade_rows(game)
    return RecordView(title, game.bankroll, lines)


@dataclass
class Information:
    saved: SavedState
    coach: Coach
    messages: Messages
    rows_per_page: int

    def rules(self) -> list[Page]:
        table = self.saved.table
        lines = rows.rule_rows(table.rules, table.betting)
        if self.coach.enabled:
            lines.insert(3, rows.edge_row(self.coach.player_return(table.rules)))
        return row_pages("Table rules", lines, self.rows_per_page)

    def scores(self) -> list[Page]:
        pages = row_pages("High scores", rows.score_rows(self.saved.scores), self.rows_per_page)
        invitation = "Cash out with more than you began with, and your name goes here."
        return pages or text_pages("High scores", [invitation])

    def how_to_play(self) -> list[Page]:
        return text_pages("How to play", HOW_TO_PLAY + (_ABOUT_HINTS,) * self.coach.enabled)

    def notices(self) -> list[Page]:
        return text_pages("Notice", list(self.messages.notices.values()) or ["All is well again."])
