"""Plays any `Table` and shows it. The game, the demo and every other mode go through here."""

import math
import operator
from collections.abc import Callable

from engine.events import Event
from engine.game import Game
from engine.money import Cents
from engine.round import Phase, Round
from engine.rules import Action
from engine.table import Table
from firmware.animation.beats import beats_for
from firmware.animation.cues import Cue
from firmware.animation.playback import Motion, Playback
from firmware.animation.seen import SeenTable, seen_table
from firmware.config.schema import Pace


class TableSession:
    def __init__(self, table: Table, player_name: Callable[[], str] = lambda: "") -> None:
        self.table = table
        self._player_name = player_name
        self._playing: tuple[Round, Playback] | None = None
        # A round that had ended already is not put back on the table.
        self._cleared = table.round if table.phase is Phase.BETTING else None
        self._question: object = None
        self.changed_at = -math.inf
        """When what the player must answer last came into view."""

    @property
    def _playback(self) -> Playback | None:
        """The animation under way, unless its game has since been put away."""
        playing = self._playing
        return playing[1] if playing and playing[0] is self.table.round else None

    @property
    def busy(self) -> bool:
        return self._playback is not None

    @property
    def cards_are_moving(self) -> bool:
        """Or the dealer is peeking: the action has not yet reached its outcome."""
        return self._playback is not None and self._playback.seen.net is None

    @property
    def moment(self) -> tuple[Game, Round | None]:
        """For `is_still`."""
        return self.table.game, self.table.round

    def is_still(self, moment: tuple[Game, Round | None] | None) -> bool:
        """Whether there has been no deal and no change of game since."""
        return moment is not None and all(map(operator.is_, moment, self.moment))

    @property
    def seen(self) -> SeenTable:
        if self._playback:
            return self._playback.seen
        round = None if self.table.round is self._cleared else self.table.round
        return seen_table(self.table, round, self._player_name())

    @property
    def showing(self) -> str:
        """`bet`, `insurance`, `hand` or `result`."""
        if self._playback:
            return "hand" if self._playback.seen.net is None else "result"
        if self.table.round is None or self.table.round is self._cleared:
            return "bet"
        names = {Phase.BETTING: "result", Phase.INSURANCE: "insurance", Phase.PLAYING: "hand"}
        return names[self.table.phase]

    @property
    def bet(self) -> Cents:
        """The opening bet: this round's, or between rounds the next one's."""
        return self.table.bet if self.showing in ("bet", "result") else self.table.game.bet

    @property
    def caption(self) -> str:
        return self._playback.caption if self._playback else ""

    def play(self, action: Action, pace: Pace, amount: Cents | None = None) -> list[Event]:
        """The table moves on at once. What is seen follows as `advance` is called."""
        table, seen = self.table, self.seen
        events = table.act(action, amount)
        assert table.round
        beats = beats_for(seen, events, table)
        self._playing, self._question = (table.round, Playback(seen, beats, pace)), None
        return events

    def advance(self, now: float, durable: bool) -> Cue:
        """Returns the sound that is due, if any."""
        if (playback := self._playback) is None:
            return ()
        cue = playback.advance(now, durable)
        if playback.seen.question != self._question:
            self._question, self.changed_at = playback.seen.question, playback.changed_at(now)
        if playback.finished:
            self._playing = None
        return cue

    def hurry(self) -> None:
        if self._playback:
            self._playback.hurry()

    def motion(self, now: float) -> Motion | None:
        return self._playback.motion(now) if self._playback else None

    def deadline(self, now: float) -> float:
        return self._playback.deadline(now) if self._playback else math.inf
