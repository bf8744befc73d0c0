"""Everything that outlives a power cut, and every way to change it. Each change is one save."""

from collections.abc import Callable

import msgspec

from engine.events import Event, Settled
from engine.game import Game
from engine.money import Cents
from engine.round import Phase, Round
from engine.shoe import Rng
from engine.table import Table
from firmware.config.schema import Config, Pace
from firmware.save.snapshot import (
    LOGGED_ROUNDS,
    SLOTS,
    TOP_SCORES,
    LeftRound,
    LoggedHand,
    LoggedRound,
    Meters,
    Owner,
    Parked,
    Score,
    Snapshot,
    encode,
)

UNNAMED = "---"


class SavedState:
    def __init__(
        self, snapshot: Snapshot | None, config: Config, rng: Rng, save: Callable[[bytes], None]
    ) -> None:
        self.config = config
        self._write = save
        on_table = (
            (snapshot.game, snapshot.shoe, snapshot.round) if snapshot else (None, None, None)
        )
        self.table = Table(config.table, config.betting, rng, *on_table)
        self.parked = snapshot.parked if snapshot else []
        self.scores = snapshot.scores if snapshot else []
        self.meters = snapshot.meters if snapshot else Meters()
        self.log = snapshot.log if snapshot else []
        self._settings = snapshot.settings if snapshot else None
        self.owner = snapshot.owner if snapshot else None
        """Whose game is at the table, if it came out of a slot."""

    @property
    def pace(self) -> Pace:
        return self.config.cabinet.pace

    @property
    def has_game(self) -> bool:
        """Whether someone could miss the game at the table."""
        return bool(self.owner or self.table.game.rounds) and not self.table.is_broke

    @property
    def slots(self) -> list[Parked]:
        return self.snapshot().slots

    @property
    def names_fill_the_slots(self) -> bool:
        return sum(slot.is_named for slot in self.slots) >= SLOTS

    @property
    def keeper(self) -> Owner | None:
        """Under what name the game at the table would be put away; None if it would end."""
        if not self.has_game:
            return None
        if self.owner and self.owner.is_named:
            return self.owner
        return None if self.names_fill_the_slots else self.owner or Owner(self._next_label(), ())

    def leave_unattended(self) -> None:
        """At power-on and when idle: whoever comes next may be a stranger."""
        if self.table.is_broke or (self.owner and self.owner.code):
            self.new_game()
        elif not self.has_game:
            self._seat(None)

    def configure(self, config: Config) -> None:
        """Adopt a good config, and keep it for the day when the file is broken."""
        table = self.table
        rebet = config.betting != table.betting and not (self.owner or table.game.rounds)
        self.config, table.rules, table.betting = config, config.table, config.betting
        if rebet:
            self._seat(None)
        settings = msgspec.json.decode(msgspec.json.encode(config))
        if settings != self._settings:
            self._settings = settings
            self.save()

    def record(self, table: Table, events: list[Event]) -> None:
        """Save an action that has just been taken."""
        if isinstance(settled := events[-1], Settled) and table.round:
            self.meters.rounds += 1
            self.meters.wagered += settled.wagered
            self.meters.paid += settled.paid
            logged = self._logged(table.round, table.game.bankroll)
            self.log = [*self.log[1 - LOGGED_ROUNDS :], logged]
        self.save()

    def end_game(self) -> Score | None:
        """Returns the game's entry in the top ten, if any, which is saved before it is named."""
        score = self._enter_score(self.table.game, self.owner)
        self._seat(None)
        self.save()
        return score

    def name_score(self, score: Score, initials: str) -> None:
        score.initials = initials
        self.save()

    def new_game(self, keep_as: Owner | None = None) -> None:
        self._change_game(None, keep_as or self.keeper)

    def load(self, parked: Parked) -> None:
        self._change_game(parked, self.keeper)

    def delete(self, *slots: Parked) -> None:
        for slot in slots:
            if slot.game is self.table.game:
                self._seat(None)
            else:
                self.parked.remove(slot)
        self.save()

    def reset_scores(self) -> None:
        self.scores = []
        self.save()

    def reset_meters(self) -> None:
        self.meters, self.log = Meters(), []
        self.save()

    def snapshot(self) -> Snapshot:
        table = self.table
        records = self.parked, self.scores, self.meters, self.log
        return Snapshot(table.game, table.shoe, table.round, *records, self._settings, self.owner)

    def save(self) -> None:
        self._write(encode(self.snapshot()))

    def _change_game(self, wanted: Parked | None, keep_as: Owner | None) -> None:
        table, slots_before = self.table, len(self.slots)
        if keep_as:
            round = None if table.phase is Phase.BETTING else table.round
            left = LeftRound.pack(round, table.shoe) if round else None
            self.parked.append(Parked(keep_as.initials, keep_as.code, table.game, left))
        else:
            self._enter_score(table.game, self.owner)
        if wanted:
            self.parked.remove(wanted)
        self._seat(wanted)
        # Format 1 could hold thirteen games, so room is made only for one more than before.
        if len(self.slots) > max(SLOTS, slots_before):
            oldest = next(parked for parked in self.parked if not parked.is_named)
            self.parked.remove(oldest)
            self._enter_score(oldest.game, None)
        self.save()

    def _seat(self, parked: Parked | None) -> None:
        """None starts a new game."""
        game = parked.game if parked else Game.new(self.table.betting)
        self.table.seat(game, *parked.left.unpack() if parked and parked.left else ())
        self.owner = parked and Owner(parked.initials, parked.code)

    def _next_label(self) -> str:
        """Counts on from the newest, so that a label does not pass at once to a stranger's game."""
        taken = [parked.initials for parked in self.parked]
        labels = [f"P{number}" for number in range(1, 100)]
        newest = next((labels.index(label) for label in reversed(taken) if label in labels), -1)
        return next(label for label in labels[newest + 1 :] + labels if label not in taken)

    def _enter_score(self, game: Game, owner: Owner | None) -> Score | None:
        place = sum(score.bankroll >= game.bankroll for score in self.scores)
        if game.bankroll <= game.starting_bankroll or place >= TOP_SCORES:
            return None
        initials = owner.initials if owner and owner.is_named else UNNAMED
        self.scores.insert(place, Score(initials, game.bankroll))
        del self.scores[TOP_SCORES:]
        return self.scores[place]

    def _logged(self, round: Round, after: Cents) -> LoggedRound:
        hands = [LoggedHand(" ".join(hand.cards), hand.bet, hand.outcome) for hand in round.hands]
        dealer = " ".join(round.dealer.cards)
        return LoggedRound(
            self.meters.rounds, after - round.net, after, round.insurance, dealer, hands
        )
