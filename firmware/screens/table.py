"""A table on the six buttons: the `bet`, `insurance`, `hand` and `result` screens."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from engine.money import Cents
from engine.round import Phase, Round
from engine.rules import Action
from firmware.animation import cues
from firmware.animation.seen import stake_in_view
from firmware.animation.session import TableSession
from firmware.coach import Coach
from firmware.messages import Messages, Topic
from firmware.save.state import SavedState
from firmware.screens import captions
from firmware.screens.more import AmountScreen, MoreScreen
from firmware.screens.screen import Key, Keys, Screen, stepper
from firmware.screens.stack import ScreenStack
from firmware.view import BUTTON_FOR, Amount, BetView, Choices, Hint, Picture, TableView
from hal.board import Button, Buzzer

_PLAYS = {
    BUTTON_FOR[play]: play for play in (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)
}
_SLIP_SECONDS = 0.5
"""HIT on a hard 17 or more is nearly always a slip, so it is offered this much later."""


@dataclass(eq=False)
class TableScreen(Screen):
    stack: ScreenStack
    saved: SavedState
    coach: Coach
    messages: Messages
    buzzer: Buzzer
    session: TableSession = field()
    other_keys: Callable[[], Keys]
    """What the mode offers between rounds, beside the bet and the deal."""
    _hint_for: Round | None = None

    @property
    def name(self) -> str:
        return self.session.showing

    @property
    def busy(self) -> bool:
        return self.session.busy

    @property
    def advice(self) -> str:
        if not self._wants_hint:
            return ""
        thinking = self.coach.is_thinking(self.session.table.position)
        return captions.best_play(self._hint, thinking=thinking)

    @property
    def _hint(self) -> Hint | None:
        advice = self.coach.advice(self.session.table.position) if self._wants_hint else None
        return Hint(advice.best, tuple(advice.values.items())) if advice else None

    @property
    def _wants_hint(self) -> bool:
        asked = self._hint_for is not None and self._hint_for is self.session.table.round
        return asked and self.coach.enabled

    def keys(self) -> Keys:
        if self.busy and self.name == "hand":
            # Even during the peek, when they would tell that the dealer has no blackjack.
            return {}
        if self.session.table.phase is Phase.BETTING:
            return self._betting_keys() | self.other_keys()
        return self._playing_keys()

    def press(self, key: Key) -> None:
        self.messages.dismiss()
        key.act()

    def refuse(self, button: Button) -> None:
        in_a_hand = self.name == "hand" and not self.busy and button in _PLAYS
        if in_a_hand and (refusal := self.session.table.refusal(_PLAYS[button])):
            self.messages.say(refusal.upper())

    def hurry(self) -> None:
        self.session.hurry()

    def advance(self, now: float, durable: bool) -> None:
        if cue := self.session.advance(now, durable):
            self.buzzer.play(cue)
        self.shown_at = max(self.shown_at, self.session.changed_at)

    def deadline(self, now: float) -> float:
        return self.session.deadline(now)

    def picture(self, now: float) -> Picture:
        session, messages, seen = self.session, self.messages, self.session.seen
        if self.name == "bet":
            greeting = "" if messages.notices else captions.greeting(session.table)
            line = messages.remark or greeting
            return BetView(seen.bankroll, session.bet, line, messages.notice, seen.name)
        stake = stake_in_view(seen) if seen.net is None else session.bet
        line = messages.line or self.advice or captions.for_table(session)
        return TableView(seen, stake, line, self._hint, session.motion(now))

    def _open(self, kind: type[MoreScreen | AmountScreen]) -> None:
        self.stack.push(kind(self.stack, self.session.table, self.play, self._beside))

    def _beside(self, extra: Choices | Amount) -> TableView:
        seen = self.session.seen
        return TableView(seen, stake_in_view(seen), captions.which_hand(seen), extra)

    def play(self, action: Action, amount: Cents | None = None) -> None:
        table, self._hint_for = self.session.table, None
        if self.stack.top is not self:
            self.stack.pop()
        if action is Action.DEAL:
            for topic in (Topic.DAMAGE, Topic.PANEL):
                self.messages.post(topic, None)
        else:
            self.coach.watch(table, action, amount)
        self.saved.record(table, self.session.play(action, self.saved.pace, amount))

    def _key_for(self, action: Action) -> Keys:
        label = "NO" if action is Action.DECLINE else action.upper()
        return {BUTTON_FOR[action]: Key(label, partial(self.play, action), commits=True)}

    def _betting_keys(self) -> Keys:
        table = self.session.table
        if table.is_shut_out:
            return {}
        keys = self._key_for(Action.DEAL)
        for button, label, direction in ((Button.UP, "BET+", 1), (Button.DOWN, "BET-", -1)):
            if table.betting.step(table.bet, direction, table.game.bankroll) != table.bet:
                keys[button] = stepper(label, self._move_bet, direction)
        return keys

    def _playing_keys(self) -> Keys:
        table, keys = self.session.table, Keys()
        assert table.round
        legal, hand = table.legal, table.round.hands[table.round.active]
        for action in legal:
            keys |= self._key_for(action)
        if self.coach.enabled:
            keys[Button.UP] = Key("HINT", self._toggle_hint)
        if Action.HIT in legal and hand.total >= 17 and not hand.soft:
            keys[Button.HIT] = keys[Button.HIT]._replace(delay=_SLIP_SECONDS)
        if Action.DOUBLE in legal or Action.SURRENDER in legal:
            keys[BUTTON_FOR[Action.SURRENDER]] = Key("MORE", partial(self._open, MoreScreen))
        if Action.DOUBLE in legal and table.most_to_double < hand.bet:
            keys[Button.DOUBLE] = Key("DOUBLE", partial(self._open, AmountScreen), commits=True)
        return keys

    def _move_bet(self, steps: int) -> None:
        # Saved with the next action, to spare the card.
        self.session.table.move_bet(steps)
        self.buzzer.play(cues.CHIP)

    def _toggle_hint(self) -> None:
        self._hint_for = None if self._wants_hint else self.session.table.round
