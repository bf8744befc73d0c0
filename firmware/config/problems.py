"""What is wrong with a config file, in words for the operator."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

BRIEF_LENGTH = 110
_EXCERPT_LENGTH = 30


class Problem(NamedTuple):
    line: int  # Zero for the file as a whole.
    key: str  # With its section, as in `table.decks`; empty if no key is to blame.
    fault: str
    fix: str


class ProblemError(Exception):
    """Stops the reading of one value, or of the whole file."""

    def __init__(self, fault: str, fix: str, line: int = 0, key: str = "") -> None:
        self.problem = Problem(line, key, fault, fix)


class ConfigError(Exception):
    def __init__(self, source: Path | str, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        lines = (
            _joined(": ", f"{source}, line {line}" if line else source, key, f"{fault}; {fix}.")
            for line, key, fault, fix in self.problems
        )
        super().__init__("\n".join(lines))

    @property
    def brief(self) -> str:
        """The first problem, in ASCII and short enough for the panel."""
        line, key, fault, fix = self.problems[0]
        place = _joined(", ", line and f"Line {line}", key.split(".", 1)[-1])
        gist = re.sub(r" \(.*\)", "", fault)
        versions = [_joined(": ", place, f"{why}{fix}.") for why in (f"{fault}; ", f"{gist}; ", "")]
        text = next((each for each in versions if len(each) <= BRIEF_LENGTH), versions[-1])
        return text.encode("ascii", "replace").decode()[:BRIEF_LENGTH]


class NoSettingsError(ConfigError):
    """An empty file, or none at all: the defaults, unless there are last good settings to lose."""


def printable(text: str) -> str:
    """With nothing left that a terminal or a log would obey."""
    return "".join(character if character.isprintable() else "?" for character in text)


def excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT_LENGTH else text[: _EXCERPT_LENGTH - 3] + "..."


def either(options: Iterable[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def _joined(separator: str, *parts: object) -> str:
    return printable(separator.join(str(part) for part in parts if part))
