"""The table: the `bet`, `insurance`, `hand` and `result` screens, which are the round's phases."""

import math
from functools import partial

from engine.money import Cents
from engine.position import Decision
from engine.round import Phase, Round
from engine.rules import Action
from firmware import cues
from firmware.beats import beats_for
from firmware.felt import Felt, felt_of, stake_in_view
from firmware.messages import Topic
from firmware.playback import Playback
from firmware.screens import captions
from firmware.screens.game_over import end_game
from firmware.screens.menu import main_menu
from firmware.screens.more import AmountScreen, MoreScreen
from firmware.screens.parking import new_game
from firmware.screens.screen import Key, Keys, Screen, stepper
from firmware.screens.stage import Stage
from firmware.view import Amount, BetView, Choices, Hint, Picture, TableView
from hal.board import Button

_PLAY_KEYS = {
    Button.HIT: ("HIT", Action.HIT),
    Button.STAND: ("STAND", Action.STAND),
    Button.DOUBLE: ("DOUBLE", Action.DOUBLE),
    Button.SPLIT: ("SPLIT", Action.SPLIT),
}
_INSURANCE_KEYS = {Button.STAND: ("NO", Action.DECLINE), Button.DOUBLE: ("INSURE", Action.INSURE)}
_SLIP_SECONDS = 0.5
"""HIT on a hard 17 or more is nearly always a slip, so it is offered this much later."""


class TableScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._table = stage.house.table
        self._playing: tuple[Round, Playback] | None = None
        self._hint_for: Round | None = None
        # A round that ended before power-on is not put back on the table.
        self._cleared = self._table.round if self._table.phase is Phase.BETTING else None

    @property
    def _playback(self) -> Playback | None:
        """None too once the game has been put away in the middle of it."""
        playing = self._playing
        return playing[1] if playing and playing[0] is self._table.round else None

    @property
    def name(self) -> str:
        if self._playback:
            return "hand" if self._playback.felt.net is None else "result"
        if self._round is None:
            return "bet"
        names = {Phase.BETTING: "result", Phase.INSURANCE: "insurance", Phase.PLAYING: "hand"}
        return names[self._round.phase]

    @property
    def busy(self) -> bool:
        return self._playback is not None

    @property
    def felt(self) -> Felt:
        if self._playback:
            return self._playback.felt
        owner = self._stage.house.owner
        return felt_of(self._table.game, self._round, owner.initials if owner else "")

    @property
    def bet(self) -> Cents:
        """The opening bet: this round's, or between rounds the next one's."""
        return self._table.bet if self.name in ("bet", "result") else self._table.game.bet

    @property
    def _hint(self) -> Hint | None:
        advice = self._stage.coach.advice(self._table.position) if self.wants_hint else None
        return Hint(advice.best, tuple(advice.values.items())) if advice else None

    @property
    def wants_hint(self) -> bool:
        asked = self._hint_for is not None and self._hint_for is self._table.round
        return asked and self._stage.house.config.cabinet.coach

    @property
    def _round(self) -> Round | None:
        return None if self._table.round is self._cleared else self._table.round

    def keys(self) -> Keys:
        if self._playback and self._playback.felt.net is None:
            # Even during the peek, when they would tell that the dealer has no blackjack.
            return {}
        return self._betting_keys() if self._table.phase is Phase.BETTING else self._playing_keys()

    def press(self, key: Key) -> None:
        self._stage.messages.dismiss()
        key.act()

    def refuse(self, button: Button) -> None:
        in_a_hand = self.name == "hand" and not self.busy and button in _PLAY_KEYS
        if in_a_hand and (refusal := self._table.refusal(_PLAY_KEYS[button][1])):
            self._stage.messages.say(refusal.upper())

    def hurry(self) -> None:
        if self._playback:
            self._playback.hurry()

    def advance(self, now: float, saved: bool) -> None:
        if playback := self._playback:
            question = playback.felt.question
            if cue := playback.advance(now, saved):
                self._stage.buzzer.play(cue)
            if playback.felt.question != question:
                self.shown_at = playback.changed_at(now)
            if playback.finished:
                self._playing = None

    def deadline(self, now: float) -> float:
        return self._playback.deadline(now) if self._playback else math.inf

    def picture(self, now: float) -> Picture:
        messages, felt = self._stage.messages, self.felt
        if self.name == "bet":
            remark = messages.remark or (
                "" if messages.notices else captions.greeting(self._stage.house)
            )
            return BetView(felt.bankroll, self.bet, remark, messages.notice, felt.name)
        hint = self._hint
        motion = self._playback.motion(now) if self._playback else None
        stake = self.bet if felt.net is not None else stake_in_view(felt)
        return TableView(felt, stake, messages.line or self._caption(felt, hint), hint, motion)

    def view_with(self, extra: Choices | Amount) -> TableView:
        felt = self.felt
        return TableView(felt, stake_in_view(felt), captions.which_hand(felt), extra)

    def _caption(self, felt: Felt, hint: Hint | None) -> str:
        if felt.net is not None:
            return captions.tally(felt)
        if self._playback and self._playback.caption:
            return self._playback.caption
        if self.wants_hint:
            return captions.best_play(
                hint, thinking=self._stage.coach.is_thinking(self._table.position)
            )
        if self.name == "insurance":
            return captions.insurance_offer(felt)
        return captions.which_hand(felt)

    def play(self, action: Action, amount: Cents | None = None) -> None:
        stage, table = self._stage, self._table
        stage.home()
        if action is Action.DEAL:
            for topic in (Topic.DAMAGE, Topic.PANEL):
                stage.messages.post(topic, None)
        elif stage.house.config.cabinet.coach:
            for_less = None if amount == table.most_to_double else amount
            table.game.ungraded += (Decision(table.position, action, for_less),)
            stage.coach.grade(table.game)
        felt, self._hint_for, self.shown_at = self.felt, None, stage.clock.now()
        events = stage.house.act(action, amount)
        assert table.round
        beats = beats_for(felt, events, table.game, table.round)
        self._playing = table.round, Playback(felt, beats, stage.house.config.cabinet.pace)

    def _betting_keys(self) -> Keys:
        stage, table = self._stage, self._table
        keys = {Button.SPLIT: Key("MENU", lambda: stage.push(main_menu(stage)))}
        if table.is_broke:
            return {Button.HIT: Key("END", partial(end_game, stage), commits=True), **keys}
        if table.is_shut_out:
            return {Button.HIT: Key("NEW", partial(new_game, stage, ask=True), True), **keys}
        for button, label, direction in ((Button.UP, "BET+", 1), (Button.DOWN, "BET-", -1)):
            if table.betting.step(table.bet, direction, table.game.bankroll) != table.bet:
                keys[button] = stepper(label, self._move_bet, direction)
        return {Button.HIT: Key("DEAL", partial(self.play, Action.DEAL), commits=True), **keys}

    def _playing_keys(self) -> Keys:
        stage, table = self._stage, self._table
        playing = table.phase is Phase.PLAYING
        keys = {
            button: Key(label, partial(self.play, action), commits=True)
            for button, (label, action) in (_PLAY_KEYS if playing else _INSURANCE_KEYS).items()
            if not table.refusal(action)
        }
        if stage.house.config.cabinet.coach:
            keys[Button.UP] = Key("HINT", self._toggle_hint)
        if playing:
            felt = self.felt
            hand = felt.hands[felt.active or 0].seen
            if hand.total >= 17 and not hand.soft and Button.HIT in keys:
                keys[Button.HIT] = keys[Button.HIT]._replace(delay=_SLIP_SECONDS)
            if Button.DOUBLE in keys or not table.refusal(Action.SURRENDER):
                keys[Button.DOWN] = Key("MORE", lambda: stage.push(MoreScreen(stage, self)))
            if Button.DOUBLE in keys and table.game.bankroll < stake_in_view(felt):
                keys[Button.DOUBLE] = Key(
                    "DOUBLE", lambda: stage.push(AmountScreen(stage, self)), True
                )
        return keys

    def _move_bet(self, steps: int) -> None:
        # Saved with the next action, to spare the card.
        self._table.move_bet(steps)
        self._stage.buzzer.play(cues.CHIP)

    def _toggle_hint(self) -> None:
        self._hint_for = None if self.wants_hint else self._table.round
