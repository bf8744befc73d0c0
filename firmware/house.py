"""Everything that outlives a power cut, and every way to change it. Each change is one save."""

from collections.abc import Callable

import msgspec

from engine.cards import Card
from engine.events import Event, Settled
from engine.game import Game
from engine.money import Cents
from engine.round import Phase, Round
from engine.rules import Action
from engine.shoe import Rng, Shoe
from engine.table import Table
from firmware.config.schema import Config
from firmware.save.snapshot import (
    LOGGED_ROUNDS,
    SLOTS,
    TOP_SCORES,
    LoggedHand,
    LoggedRound,
    Meters,
    Owner,
    Parked,
    Score,
    Snapshot,
    encode,
)
from hal.board import Button

UNNAMED = "---"


class House:
    def __init__(
        self, saved: Snapshot | None, config: Config, rng: Rng, save: Callable[[bytes], None]
    ) -> None:
        self.config = config
        self._write = save
        on_table = (saved.game, saved.shoe, saved.round) if saved else (None, None, None)
        self.table = Table(config.table, config.betting, rng, *on_table)
        self.parked = saved.parked if saved else []
        self.scores = saved.scores if saved else []
        self.meters = saved.meters if saved else Meters()
        self.log = saved.log if saved else []
        self._settings = saved.settings if saved else None
        self._owner = saved.owner if saved else None

    @property
    def is_broke(self) -> bool:
        return self.table.phase is Phase.BETTING and Action.DEAL not in self.table.legal

    @property
    def is_worth_keeping(self) -> bool:
        """Whether someone could miss the game at the table."""
        return self.table.game.rounds > 0 and not self.is_broke

    @property
    def slots_are_full(self) -> bool:
        return len(self.parked) >= SLOTS

    @property
    def owner(self) -> Owner:
        """Whom to keep the game for if they have walked away: whoever loaded it, or a P1."""
        taken = {parked.initials for parked in self.parked}
        spare = next(name for n in range(1, 100) if (name := f"P{n}") not in taken)
        return self._owner or Owner(spare, ())

    def power_on(self) -> bool:
        """Returns whether the saved game continues."""
        if self.table.game.rounds == 0:
            self._seat(None)
        elif self.is_broke:
            self.end_game()
        return self.is_worth_keeping

    def configure(self, config: Config) -> None:
        """Adopt a good config, and keep it for the day when the file is broken."""
        table = self.table
        rebet = config.betting != table.betting and table.game.rounds == 0
        self.config, table.rules, table.betting = config, config.table, config.betting
        if rebet:
            self._seat(None)
        settings = msgspec.json.decode(msgspec.json.encode(config))
        if settings != self._settings:
            self._settings = settings
            self._save()

    def act(self, action: Action, amount: Cents | None = None) -> list[Event]:
        events = self.table.act(action, amount)
        if isinstance(settled := events[-1], Settled) and self.table.round:
            self.meters.rounds += 1
            self.meters.wagered += settled.wagered
            self.meters.paid += settled.paid
            self.log = [*self.log[1 - LOGGED_ROUNDS :], self._logged(self.table.round)]
        self._save()
        return events

    def stack_shoe(self, top: list[Card]) -> None:
        """For the simulator. A round in play keeps its cards and its number of decks."""
        table = self.table
        round = table.round = None if table.phase is Phase.BETTING else table.round
        rules, on_table = (round.rules, round.cards) if round else (table.rules, [])
        table.shoe = Shoe.stacked(rules.decks, table.rng, top, on_table)

    def move_bet(self, steps: int) -> None:
        """Saved with the next action, to spare the card."""
        table = self.table
        table.game.bet = table.betting.step(table.bet, steps, table.game.bankroll)

    def end_game(self) -> Score | None:
        """Returns the game's entry in the top ten, if any, which is saved before it is named."""
        score = self._enter_score()
        self._seat(None)
        self._save()
        return score

    def name_score(self, score: Score, initials: str) -> None:
        score.initials = initials
        self._save()

    def park(self, initials: str, code: tuple[Button, ...] = ()) -> None:
        self.parked.append(Parked(initials, code, self.table.game))
        self._seat(None)
        self._save()

    def load(self, parked: Parked) -> None:
        """Take a game out of its slot. The one at the table moves in, or ends if it is spent."""
        if self.is_worth_keeping:
            self.parked.append(Parked(self.owner.initials, self.owner.code, self.table.game))
        else:
            self._enter_score()
        self.parked.remove(parked)
        self._seat(parked)
        self._save()

    def delete(self, parked: Parked) -> None:
        self.parked.remove(parked)
        self._save()

    def reset_scores(self) -> None:
        self.scores = []
        self._save()

    def reset_meters(self) -> None:
        self.meters, self.log = Meters(), []
        self._save()

    def snapshot(self) -> Snapshot:
        table = self.table
        books = self.parked, self.scores, self.meters, self.log
        return Snapshot(table.game, table.shoe, table.round, *books, self._settings, self._owner)

    def _save(self) -> None:
        self._write(encode(self.snapshot()))

    def _seat(self, parked: Parked | None) -> None:
        """None starts a new game."""
        table = self.table
        table.game, table.round = parked.game if parked else Game.new(table.betting), None
        self._owner = parked and Owner(parked.initials, parked.code)

    def _enter_score(self) -> Score | None:
        game = self.table.game
        place = sum(score.bankroll >= game.bankroll for score in self.scores)
        if game.bankroll <= game.starting_bankroll or place >= TOP_SCORES:
            return None
        self.scores.insert(place, Score(UNNAMED, game.bankroll))
        del self.scores[TOP_SCORES:]
        return self.scores[place]

    def _logged(self, round: Round) -> LoggedRound:
        after = self.table.game.bankroll
        hands = [LoggedHand(" ".join(hand.cards), hand.bet, hand.outcome) for hand in round.hands]
        dealer = " ".join(round.dealer.cards)
        return LoggedRound(
            self.meters.rounds, after - round.net, after, round.insurance, dealer, hands
        )
