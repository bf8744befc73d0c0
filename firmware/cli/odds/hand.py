"""`blackjack odds hand`."""

import re
from collections.abc import Sequence

import click
from msgspec import structs
from rich.text import Text

from engine.cards import ACE, CardError, parse_points, rank_name, total_of
from engine.money import DOLLAR
from engine.odds.exact.cards_left import ALL_POINTS, CardsLeft
from engine.odds.exact.coach import advise, unseen_in
from engine.odds.exact.play import insurance_gain
from engine.position import Advice, Position
from engine.rules import INFINITE, MOST_DECKS, Rules
from firmware.cli.odds.options import WholeNumber, table_options
from firmware.cli.odds.report import bar, counted, figures, gain, print_json, start_report
from firmware.cli.options import UserError
from firmware.config.schema import Config

Points = tuple[int, ...]


@click.command()
@click.option(
    "--player",
    required=True,
    multiple=True,
    metavar="CARDS",
    help='The hand, like "8 8" or "A 4 K".',
)
@click.option("--dealer", required=True, multiple=True, metavar="CARD", help="The up card.")
@click.option(
    "--seen",
    multiple=True,
    metavar="CARDS",
    help='Other cards gone from the shoe, like "5 5 K". Repeat it for more.',
)
@click.option(
    "--unseen",
    multiple=True,
    metavar="COUNTS",
    help="How many aces, twos... nines and ten-values are unseen, any hole card included: "
    '"4 4 4 4 4 4 4 2 4 15". Default: the rest of a fresh shoe.',
)
@click.option(
    "--splits", type=WholeNumber(min=0), default=0, help="Splits already made in this round."
)
@table_options
def hand(
    player: Sequence[str],
    dealer: Sequence[str],
    seen: Sequence[str],
    unseen: Sequence[str],
    splits: int,
    config: Config,
    as_json: bool,
) -> None:
    """What each action is worth, for any hand and any remaining cards."""
    rules = config.table
    cards, upcards = _read_cards("--player", player), _read_cards("--dealer", dealer)
    if len(upcards) != 1:
        raise UserError("--dealer takes one card, the one that is face up")
    gone = _read_cards("--seen", seen)
    if gone and unseen:
        raise UserError("give --seen or --unseen, not both: each says what is left in the shoe")
    _check_hand(rules, cards, splits)

    if unseen:
        left = CardsLeft(_read_counts(unseen))
        _check_fits(left.plus(*cards, *upcards), MOST_DECKS)
    else:
        left = CardsLeft.fresh(rules.decks).without(*cards, *upcards, *gone)
        if rules.decks != INFINITE:
            _check_fits(CardsLeft.of(*cards, *upcards, *gone), rules.decks)
    position = _position(rules, cards, upcards[0], left, splits)

    advice = advise(position)
    is_insurable = position.upcard == ACE and len(cards) == 2 and not splits
    insurance = insurance_gain(unseen_in(position)) if is_insurable else None
    if as_json:
        report: dict[str, object] = {"best": advice.best, "values": advice.values}
        if insurance is not None:
            report["insurance"] = insurance
        print_json(report)
    else:
        is_fresh = not left.depletion or not (gone or unseen)
        _print(_title(position, is_fresh), rules, advice, insurance)


def _read_cards(option: str, typed: Sequence[str]) -> Points:
    """From every time that the option was given."""
    try:
        return parse_points(" ".join(typed))
    except CardError as error:
        raise UserError(f"{option}: {error}") from None


def _read_counts(typed: Sequence[str]) -> tuple[int, ...]:
    words = " ".join(typed).replace(",", " ").split()
    if len(words) != len(ALL_POINTS) or not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise UserError(
            "--unseen takes ten whole numbers, the counts of A, 2 to 9 and ten-values, "
            'like "4 4 4 4 4 4 4 2 4 15"'
        )
    return tuple(map(int, words))


def _check_hand(rules: Rules, cards: Points, splits: int) -> None:
    total, _ = total_of(cards)
    if len(cards) < 2:
        raise UserError('--player takes two cards or more, like "8 8"')
    if total > 21:
        raise UserError(f"that hand is bust: it counts {total}")
    if splits > rules.max_splits:
        raise UserError(f"--splits is {splits}, but this table allows {rules.max_splits}")


def _check_fits(cards: CardsLeft, decks: int) -> None:
    for card in ALL_POINTS:
        if cards.count(card) > (most := CardsLeft.fresh(decks).count(card)):
            raise UserError(
                f"that makes {cards.count(card)} cards of rank {rank_name(card)}, "
                f"and there are only {most} in {counted(decks, 'deck')}"
            )


def _position(rules: Rules, cards: Points, upcard: int, left: CardsLeft, splits: int) -> Position:
    if rules.hole_card and not left.size:
        raise UserError("at least one card must be unseen, the dealer's hole card")
    if rules.hole_card and not left.no_blackjack(upcard):
        raise UserError("with those cards unseen the dealer has blackjack, so there is no decision")

    off_the_table = CardsLeft.fresh(rules.decks).without(*cards, upcard)
    discards = tuple(max(0, off_the_table.count(card) - left.count(card)) for card in ALL_POINTS)
    if rules.decks == INFINITE and left.depletion:
        # The analyser would take no notice of --unseen in an infinite deck.
        rules = structs.replace(rules, decks=MOST_DECKS)
    legal = rules.legal_plays(cards, upcard, splits)
    return Position(
        rules, cards, upcard, left.counts, discards, legal, splits, DOLLAR, bankroll=100 * DOLLAR
    )


def _title(position: Position, is_fresh: bool) -> str:
    total, soft = total_of(position.hand)
    cards = " ".join(map(rank_name, position.hand))
    kind = "soft" if soft else "hard"
    unseen = counted(sum(position.unseen), "card")
    shoe = "from a fresh shoe" if is_fresh else f"with {unseen} unseen"
    return f"{cards} ({kind} {total}) against {rank_name(position.upcard)}, {shoe}"


def _print(title: str, rules: Rules, advice: Advice, insurance: float | None) -> None:
    console, table = start_report(title, rules), figures()
    largest = max(map(abs, advice.values.values()))
    for action, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        name = Text(f"{action} (best)", "bold") if action is advice.best else Text(action)
        table.add_row(name, gain(value, "+.4f"), bar(console, value, largest, 16))
    console.print(table)

    if rules.hole_card:
        note, label = "given no dealer's blackjack", "Insurance, before the peek: "
    else:
        note, label = "allowing for a dealer's blackjack", "Insurance: "
    console.print(f"\nExpected gain per unit bet, {note}.", style="dim")
    if insurance is not None:
        verdict = "take it" if insurance > 0 else "decline it"
        offer = "" if rules.insurance else ", where it is offered"
        console.print(Text.assemble(label, gain(insurance, "+.4f"), f", so {verdict}{offer}."))
