"""The two drills that show a hand and ask for the play: Strategy and Index plays."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from engine.cards import Card
from engine.counting import signed
from engine.practice.hands import cards_for
from engine.practice.index_plays import IndexQuestion, IndexQuiz
from engine.practice.strategy import Question, StrategyQuiz
from engine.rules import Action, Rules
from firmware.animation.seen import Pile, SeenCard
from firmware.screens.practice.sitting import DrillScreen, Sitting
from firmware.screens.screen import Effect, Key, Keys
from firmware.screens.stack import ScreenStack
from firmware.view import BUTTON_FOR, HandDrillView, Picture, Prompt
from hal.board import Button

Asked = TypeVar("Asked", Question, IndexQuestion)

_KEY_LABELS = {Action.SURRENDER: "SURR", Action.DECLINE: "NO"}


class HandDrill(DrillScreen, Generic[Asked]):
    """A subclass gives `ask`, `legal_plays` and `prompt`."""

    question: Asked

    def __init__(self, stack: ScreenStack, sitting: Sitting, rules: Rules) -> None:
        super().__init__(stack, sitting)
        self.rules = rules
        self.shows_answer = False
        self._dealer: Pile = Pile()
        self._hand: Pile = Pile()

    def ask(self) -> None:
        """Choose the next question, and `show` it."""
        raise NotImplementedError

    def legal_plays(self) -> tuple[Action, ...]:
        raise NotImplementedError

    def prompt(self) -> Prompt:
        raise NotImplementedError

    def opened(self) -> None:
        super().opened()
        self.ask()

    def show(self, question: Asked, *, with_answer: bool = False) -> None:
        self.question, self.shows_answer = question, with_answer
        hand, upcard = cards_for(question.hand, question.upcard, self.sitting.rng)
        self._dealer = _pile([upcard, None] if self.rules.hole_card else [upcard])
        self._hand = _pile(hand)

    def keys(self) -> Keys:
        keys = {Button.UP: Key("EXIT", self.stack.pop)}
        if self.shows_answer:
            return keys | {Button.HIT: Key("NEXT", self.ask, Effect.PLAY)}
        for play in self.legal_plays():
            label = _KEY_LABELS.get(play, play.upper())
            keys[BUTTON_FOR[play]] = Key(label, partial(self._answer, play), Effect.PLAY)
        return keys

    def picture(self, now: float) -> Picture:
        score = self.sitting.score
        return HandDrillView(self._dealer, self._hand, self.prompt(), score, self.praise(now))

    def _answer(self, play: Action) -> None:
        right = play is self.question.answer
        self.mark(right=right, hand=self.question.name)
        if right:
            self.ask()
        else:
            self.shows_answer = True


class StrategyDrill(HandDrill[Question]):
    def __init__(
        self, stack: ScreenStack, sitting: Sitting, rules: Rules, quiz: StrategyQuiz
    ) -> None:
        super().__init__(stack, sitting, rules)
        self._quiz = quiz

    @property
    def in_words(self) -> str:
        if self.shows_answer:
            return f"THE CHART SAYS {self.question.answer.upper()}"
        if self.sitting.was_right:
            return f"RIGHT! STREAK {self.sitting.score.streak}"
        return "WHAT DOES THE CHART SAY?"

    def ask(self) -> None:
        self.show(self._quiz.ask(self.sitting.level, self.sitting.missed, self.sitting.rng))

    def legal_plays(self) -> tuple[Action, ...]:
        return self.rules.legal_plays(self.question.hand, self.question.upcard)

    def prompt(self) -> Prompt:
        if self.shows_answer:
            return Prompt("WRONG", "THE CHART SAYS", self.question.answer.upper())
        return Prompt(above="WHAT IS THE PLAY?")


class IndexDrill(HandDrill[IndexQuestion]):
    """At each visit and each new level, it teaches the level's plays before it asks about them."""

    def __init__(self, stack: ScreenStack, sitting: Sitting, rules: Rules, quiz: IndexQuiz) -> None:
        super().__init__(stack, sitting, rules)
        self._quiz = quiz
        self._lessons: list[IndexQuestion] = []
        self._is_teaching = False
        self._level_taught = 0

    @property
    def in_words(self) -> str:
        if self.shows_answer:
            prompt = self.prompt()
            words = " ".join(filter(None, [prompt.above, prompt.large, prompt.below]))
            return f"{prompt.banner}: {words}"
        said = f"RIGHT! STREAK {self.sitting.score.streak}. " if self.sitting.was_right else ""
        return f"{said}TRUE COUNT {signed(self.question.true_count)}. WHAT IS THE PLAY?"

    def ask(self) -> None:
        level = self.sitting.level
        if level > self._level_taught:
            self._lessons, self._level_taught = self._quiz.lessons(level), level
        self._is_teaching = bool(self._lessons)
        if self._is_teaching:
            self.show(self._lessons.pop(0), with_answer=True)
        else:
            self.show(self._quiz.ask(level, self.sitting.missed, self.sitting.rng))

    def legal_plays(self) -> tuple[Action, ...]:
        return self.question.legal

    def prompt(self) -> Prompt:
        question, index = self.question, self.question.play.index
        true_count, play = signed(question.true_count), question.answer.upper()
        if question.true_count >= index:
            when = f"AT {signed(index)} OR HIGHER"
        else:
            when = f"BELOW {signed(index)}"
        if self._is_teaching:
            return Prompt("LEARN THIS", "3+ CARDS:" if question.play.unless else "", play, when)
        if self.shows_answer:
            return Prompt("WRONG", f"COUNT {true_count}:", play, when)
        if Action.INSURE in question.legal:
            return Prompt(above="INSURE AT", large=f"{true_count}?")
        return Prompt(above="TRUE COUNT", large=true_count)


def _pile(faces: Sequence[Card | None]) -> Pile:
    return Pile(tuple(SeenCard(serial, face) for serial, face in enumerate(faces)))
