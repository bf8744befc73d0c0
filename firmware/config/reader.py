"""Reads config.yaml against the schema, finding all of its problems in one go."""

from pathlib import Path

import msgspec
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from firmware.config.contradictions import contradictions
from firmware.config.document import UnreadableError, read_document
from firmware.config.problems import ConfigError, Problem, excerpt
from firmware.config.schema import Config
from firmware.config.settings import SECTIONS, SETTINGS, Kind, Setting, Value, plain_key
from firmware.config.values import EMPTY, NOTHING, BadValueError, allowed, parse_value

__all__ = ["ConfigError", "read_config"]


def read_config(path: Path | None) -> Config:
    """With no file, the defaults."""
    if path is None:
        return Config()
    reading = _Reading()
    try:
        reading.read_sections(read_document(path, reading.problems))
    except UnreadableError as error:
        reading.problems.append(error.problem)
    reading.problems += contradictions(reading.values, reading.lines)
    if reading.problems:
        raise ConfigError(path, reading.problems)
    sections = {
        section: {setting.key: reading.values[setting.name] for setting in settings}
        for section, settings in SECTIONS.items()
    }
    return msgspec.convert(sections, Config)


class _Reading:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.values: dict[str, Value] = {name: each.default for name, each in SETTINGS.items()}
        """A setting in doubt is dropped, so that one mistake does not also show up as a clash."""
        self.lines: dict[str, int] = {}
        """Where each section and setting was first written."""

    def read_sections(self, root: Node | None) -> None:
        if root is None or _text(root) in EMPTY:
            return
        if not isinstance(root, MappingNode):
            fix = 'write a section such as "table:", then its settings indented as key: value'
            self._refuse(root, "", "there are no sections here", fix)
            return
        for key, body in root.value:
            section = plain_key(_text(key) or "")
            if section in SECTIONS:
                self._note_line(key, section, "move these settings up there")
                self._read_section(section, body)
            else:
                self._refuse_key(key, None)

    def _read_section(self, section: str, body: Node) -> None:
        settings = {plain_key(setting.key): setting for setting in SECTIONS[section]}
        if isinstance(body, MappingNode):
            for key, value in body.value:
                if setting := settings.get(plain_key(_text(key) or "")):
                    self._read_setting(setting, key, value)
                else:
                    self._refuse_key(key, section)
            return
        off_by_default = all(setting.default is None for setting in settings.values())
        text = _text(body)
        if text is None or text.lower() not in (NOTHING if off_by_default else EMPTY):
            fix = "put each on its own indented line, as key: value, with a colon and no dash"
            self._refuse(body, section, "this section needs settings", fix)

    def _read_setting(self, setting: Setting, key: Node, node: Node) -> None:
        is_first = self._note_line(key, setting.name, "keep only one")
        try:
            value = parse_value(setting, _value_text(setting, node))
        except BadValueError as error:
            self._refuse(key, setting.name, error.fault, error.fix)
        else:
            if is_first:
                self.values[setting.name] = value
                return
        self.values.pop(setting.name, None)

    def _note_line(self, key: Node, name: str, fix: str) -> bool:
        """Whether this is the first time that the key is written."""
        if name in self.lines:
            self._refuse(key, name, f"duplicate of line {self.lines[name]}", fix)
            return False
        self.lines[name] = _line(key)
        return True

    def _refuse_key(self, key: Node, section: str | None) -> None:
        from firmware.config.suggestions import suggest  # Keeps difflib out of a good start-up.

        typed = excerpt(_text(key) or "")
        fault, fix, meant = suggest(typed, section)
        self._refuse(key, f"{section}.{typed}" if section else typed, fault, fix)
        if meant and meant.name not in self.lines:
            self.values.pop(meant.name, None)

    def _refuse(self, node: Node, key: str, fault: str, fix: str) -> None:
        self.problems.append(Problem(_line(node), key, fault, fix))


def _value_text(setting: Setting, node: Node) -> str:
    is_list = setting.kind is Kind.CODE and isinstance(node, SequenceNode)
    items: list[Node] = node.value if is_list else [node]
    if not all(isinstance(item, ScalarNode) for item in items):
        fix = f"use {allowed(setting)}, on the same line and with no brackets"
        raise BadValueError("this takes one plain value", fix)
    return " ".join(item.value for item in items)


def _text(node: Node) -> str | None:
    return str(node.value) if isinstance(node, ScalarNode) else None


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1
