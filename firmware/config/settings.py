"""The schema, flattened into one plain description of each setting."""

import re
from enum import Enum, auto
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Meta
from msgspec.structs import FieldInfo, fields

from engine.betting import Dollars
from firmware.config.schema import AttractSeconds, ButtonCode, Config, IdleSeconds
from hal.board import Button
from hal.wiring import Pin, Wiring

Value = bool | int | str | tuple[Button, ...] | None


class Kind(Enum):
    SWITCH = auto()
    CHOICE = auto()
    COUNT = auto()
    DOLLARS = auto()
    SECONDS = auto()
    PIN = auto()
    CODE = auto()


_KINDS: dict[object, Kind] = {
    bool: Kind.SWITCH,
    Dollars: Kind.DOLLARS,
    AttractSeconds: Kind.SECONDS,
    IdleSeconds: Kind.SECONDS,
    Pin: Kind.PIN,
    ButtonCode: Kind.CODE,
}


class Setting(NamedTuple):
    section: str
    key: str
    default: Value
    kind: Kind
    limits: Meta
    choices: tuple[int | str, ...]
    optional: bool

    @property
    def name(self) -> str:
        return f"{self.section}.{self.key}"

    def value_in(self, config: Config) -> Value:
        value: Value = getattr(getattr(config, self.section), self.key)
        return value


def plain_key(key: str) -> str:
    """The same for `min_bet`, `Min Bet`, `min-bet` and `minBet`."""
    return re.sub(r"[ _-]", "", key.lower())


def _describe(section: str, field: FieldInfo) -> Setting:
    members: tuple[Any, ...] = (
        get_args(field.type) if get_origin(field.type) is Union else (field.type,)
    )
    kind, limits, choices = Kind.CHOICE, Meta(), ()
    for member in members:
        if get_origin(member) is Literal:
            choices = get_args(member)
        elif get_origin(member) is Annotated:
            kind, limits = Kind.COUNT, get_args(member)[1]
        kind = _KINDS.get(member, kind)
    return Setting(section, field.name, field.default, kind, limits, choices, type(None) in members)


# The game's sections come before the hardware's, as they do in config.yaml.
SECTIONS = {
    section.name: tuple(_describe(section.name, field) for field in fields(section.type))
    for section in sorted(fields(Config), key=lambda field: field.name in Wiring.__struct_fields__)
}
SETTINGS = {setting.name: setting for section in SECTIONS.values() for setting in section}
