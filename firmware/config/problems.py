"""What is wrong with a config file, in words for the operator."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

BRIEF_LENGTH = 110
_EXCERPT_LENGTH = 30


class Problem(NamedTuple):
    line: int
    """Zero for the file as a whole."""
    key: str
    """With its section, as in `table.decks`; empty if no key is to blame."""
    fault: str
    fix: str


class ConfigError(Exception):
    def __init__(self, path: Path, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        lines = (_in_full(path, problem) for problem in self.problems)
        super().__init__("\n".join(map(printable, lines)))

    @property
    def brief(self) -> str:
        """The first problem, in ASCII and short enough for the panel."""
        line, key, fault, fix = self.problems[0]
        place = f"Line {line}" if line else "The whole file"
        if key:
            place += f", {key.split('.', 1)[-1]}"
        gist = re.sub(r" \(.*\)", "", fault)
        versions = (f"{place}: {fault}; {fix}.", f"{place}: {gist}; {fix}.", f"{place}: {fix}.")
        text = next((each for each in versions if len(each) <= BRIEF_LENGTH), versions[-1])
        return printable(text).encode("ascii", "replace").decode()[:BRIEF_LENGTH]


def _in_full(path: Path, problem: Problem) -> str:
    line, key, fault, fix = problem
    place = f"{path}, line {line}" if line else str(path)
    return ": ".join(filter(None, (place, key, f"{fault}; {fix}.")))


def printable(text: str) -> str:
    """With nothing left that a terminal or a log would obey."""
    return "".join(character if character.isprintable() else "?" for character in text)


def excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT_LENGTH else text[: _EXCERPT_LENGTH - 3] + "..."


def either(options: Sequence[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last
