"""From a file to YAML's nodes, which keep each value's text and line, and duplicate keys."""

import json
import re
import stat
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import ReaderError

from firmware.config.problems import Problem, excerpt

MAX_BYTES = 64 * 1024
_MAX_DEPTH = 6
_MAX_NODES = 1000
# What word processors, phones and web pages put in place of plain punctuation.
_PLAIN_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u201a\u201c\u201d\u201e\u2010\u2011\u2013\u2014\u2212\uff1a",
    "'''\"\"\"-----:",
    "\ufeff\u200b\u200e\u200f\u2060\u00ad",
)


class UnreadableError(Exception):
    """A problem that nothing can be read past."""

    def __init__(self, line: int, key: str, fault: str, fix: str) -> None:
        self.problem = Problem(line, key, fault, fix)


def read_document(path: Path, problems: list[Problem]) -> yaml.Node | None:
    """None for an empty file. Problems that can be read past are added to `problems`."""
    data = _read_bytes(path)
    # YAML's encodings are JSON's. A stray byte does no harm in a comment.
    text = data.decode(json.detect_encoding(data), errors="replace")
    lines = [_tidy(line) for line in re.split(r"\r*\n|\r", text)]
    for index, line in enumerate(lines):
        if "\ufffd" in line:
            raise _at(lines, index, "this is not UTF-8 text", "save the file as UTF-8")
    return _compose(_without_tabs(lines, problems))


def _read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe or a device could block for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableError(0, "", "this is not an ordinary file", "name a YAML file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise UnreadableError(
            0, "", "there is no such file", "check its name or put it back"
        ) from None
    except OSError as error:
        fault = f"the file cannot be read ({error.strerror})"
        raise UnreadableError(0, "", fault, "check its path and permissions") from None
    if len(data) > MAX_BYTES:
        fault = f"the file is over {MAX_BYTES // 1024} KB"
        raise UnreadableError(0, "", fault, "keep only settings and comments in it")
    return data


def _tidy(line: str) -> str:
    # No value contains a #, so it starts a comment even with no space before it.
    line = line.partition("#")[0].translate(_PLAIN_PUNCTUATION)
    line = re.sub(r"[^\S\t]", " ", line).rstrip()
    # YAML would take the colon of "3 : 2" for a key's, and that of "decks:6" for part of a word.
    line = re.sub(r"(?<=[\s:]\d) *: +(?=\d)", ":", line)
    return re.sub(r"^(\s*[A-Za-z][\w \t-]*):(?=\S)", r"\1: ", line)


def _without_tabs(lines: list[str], problems: list[Problem]) -> list[str]:
    """Indents with a tab are refused, but mended too, so that the other problems are found."""
    usual = next((_indent(line) for line in lines if re.match(r" +\S", line)), "  ")
    mended = []
    for number, line in enumerate(lines, 1):
        if "\t" in _indent(line):
            problems.append(
                Problem(number, _key_on(line), "a tab indents this line", "indent with spaces")
            )
            line = usual + line.lstrip()
        mended.append(line.replace("\t", " "))
    return mended


class _WaryLoader(yaml.BaseLoader):
    """Stops at anything that could cost much time or memory."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("\n".join(lines))
        self._lines = lines
        self._depth = self._nodes = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        at = event.start_mark.line
        if event.anchor or getattr(event, "tag", None):
            fault = "YAML aliases, anchors and tags are not allowed"
            raise _at(self._lines, at, fault, "remove the *, & or !")
        if self._depth >= _MAX_DEPTH:
            raise _at(self._lines, at, "the nesting is too deep", "write one key: value a line")
        if self._nodes >= _MAX_NODES:
            raise _at(self._lines, at, "there are too many entries", "list each setting once")
        self._nodes += 1
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node


def _compose(lines: list[str]) -> yaml.Node | None:
    try:
        loader = _WaryLoader(lines)
    except ReaderError as error:
        at = "\n".join(lines).count("\n", 0, error.position)
        fault = f"there is a control character (code {error.character})"
        raise _at(lines, at, fault, "retype the line, and save as plain UTF-8 text") from None
    try:
        return loader.get_single_node()
    except yaml.MarkedYAMLError as error:
        raise _explain(error, lines) from None
    except (ValueError, OverflowError):  # PyYAML lets these out, for escapes like "\UFFFFFFFF".
        raise _at(lines, loader.line, "this cannot be read", "write it as key: value") from None


def _explain(error: yaml.MarkedYAMLError, lines: list[str]) -> UnreadableError:
    """PyYAML says where it gave up, which is often a line or more after the mistake."""
    context, problem = error.context or "", error.problem or ""
    stopped = error.problem_mark.line if error.problem_mark else 0
    began = error.context_mark.line if error.context_mark else stopped
    if "single document" in context:
        return _at(lines, stopped, "a second document starts here", "remove the --- or ... line")
    if "flow" in context:
        return _at(lines, began, "the brackets are not closed properly", "close or remove them")
    for at, line in enumerate(lines[: stopped + 1]):
        if line.count('"') % 2 or re.search(r": +'[^']*$", line):
            return _at(lines, at, "a quote is not closed", "close or remove it")
        if re.fullmatch(r" *\w[^:]*", line):
            return _at(lines, at, "the colon is missing", "write it as key: value")
    line = lines[stopped]
    above = next((line for line in reversed(lines[:stopped]) if line), line)
    if _indent(line) != _indent(above) and re.fullmatch(r" *\w[\w -]*:( +[\w$](?!.*: ).*)?", line):
        fix = "start sections at the margin and line up their keys"
        return _at(lines, stopped, "the indent is uneven", fix)
    return _at(lines, stopped, f"this is not YAML ({problem})", "write one key: value a line")


def _at(lines: list[str], index: int, fault: str, fix: str) -> UnreadableError:
    return UnreadableError(index + 1, _key_on(lines[index]), fault, fix)


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip())


def _key_on(line: str) -> str:
    word = re.match(r"\s*(\w+)", line)
    return excerpt(word[1]) if word else ""
