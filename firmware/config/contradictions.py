"""Settings that are each in range but cannot hold together."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from engine.cards import DECK
from firmware.config.problems import Problem
from firmware.config.settings import SETTINGS, Kind, Value

_SPI_PINS = range(7, 12)
_SHUTDOWN_PIN = 3
_IDLE_TIMES = ("cabinet.attract_after", "cabinet.dim_after", "cabinet.sleep_after")

Numbers = Mapping[str, int]
Lines = Mapping[str, int]


def contradictions(values: Mapping[str, Value], lines: Lines) -> Iterator[Problem]:
    """Both go by `section.key`. `values` leaves out what could not be read, `lines` defaults."""
    numbers = {name: value for name, value in values.items() if isinstance(value, int)}
    yield from _out_of_order("betting.min_bet", "betting.max_bet", numbers, lines)
    yield from _out_of_order("betting.min_bet", "betting.starting_bankroll", numbers, lines)
    yield from _shoe(numbers, lines)
    # The cabinet copes with any order, so changing one time never forces a change to another.
    changed = [name for name in _IDLE_TIMES if _is_changed(name, numbers)]
    for earlier, later in combinations(changed, 2):
        yield from _out_of_order(earlier, later, numbers, lines)
    yield from _pins(numbers, lines)


def _out_of_order(low: str, high: str, numbers: Numbers, lines: Lines) -> Iterator[Problem]:
    if low not in numbers or high not in numbers or numbers[low] <= numbers[high]:
        return
    if _is_changed(low, numbers):
        blamed, other, side, moves = low, high, "over", ("lower", "raise")
    else:
        blamed, other, side, moves = high, low, "under", ("raise", "lower")
    key = SETTINGS[other].key
    yield Problem(
        lines[blamed],
        blamed,
        f"{numbers[blamed]} is {side} {key} ({numbers[other]}, {_source(other, lines)})",
        f"{moves[0]} it to {numbers[other]} or {moves[1]} {key}",
    )


def _shoe(numbers: Numbers, lines: Lines) -> Iterator[Problem]:
    name = "table.reshuffle_at"
    if name in numbers and "table.decks" in numbers:
        cards = numbers["table.decks"] * len(DECK)
        if numbers[name] >= cards:
            fault = f"{numbers[name]} is too large for a shoe of {cards} cards"
            yield Problem(lines[name], name, fault, f"use 0 to {cards - 1}, or more decks")


def _pins(numbers: Numbers, lines: Lines) -> Iterator[Problem]:
    names = [name for name in numbers if SETTINGS[name].kind is Kind.PIN]
    # Defaults claim their pins first, so that the blame falls on a line that was edited.
    names.sort(key=lambda name: (_is_changed(name, numbers), lines.get(name, 0)))
    owners: dict[int, str] = {}
    for name in names:
        pin = numbers[name]
        if pin in _SPI_PINS:
            fault = f"GPIO {pin} belongs to the display's SPI bus"
            fix = f"use a pin outside {_SPI_PINS[0]} to {_SPI_PINS[-1]}"
        elif pin == _SHUTDOWN_PIN and SETTINGS[name].section == "buttons":
            fault, fix = f"a button on GPIO {pin} can shut the Pi down", "use another pin"
        elif (owner := owners.setdefault(pin, name)) != name:
            fault = f"GPIO {pin} is also {owner} ({_source(owner, lines)})"
            fix = "give each its own pin"
        else:
            continue
        yield Problem(lines[name], name, fault, fix)


def _is_changed(name: str, numbers: Numbers) -> bool:
    return name in numbers and numbers[name] != SETTINGS[name].default


def _source(name: str, lines: Lines) -> str:
    return f"line {lines[name]}" if name in lines else "by default"
