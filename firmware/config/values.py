"""One setting's value, from the text that was typed. YAML's own guesses (3:2 is 182) go unused."""

import re

from firmware.config.problems import either, excerpt
from firmware.config.settings import Kind, Setting, Value
from hal.board import Button

EMPTY = ("", "~", "null")
_YES = ("true", "yes", "y", "on", "1", "enabled")
_NO = ("false", "no", "n", "off", "disabled", "none", "never")
NOTHING = EMPTY + _NO
_SYNONYMS: dict[int | str, tuple[str, ...]] = {
    "instant": _NO,
    "infinite": ("inf", ".inf", "infinity", "unlimited", "∞"),
    "any": ("all", "any two", "any 2"),
    "1:1": ("even", "evens", "even money"),
    0: ("ce0",),
    1: ("ce1",),
    180: ("180°",),
}
_UNITS = {Kind.DOLLARS: r"^\$ ?| ?(\$|dollars?)$", Kind.PIN: r"^(gpio|bcm)[ _-]?"}
_SECONDS_IN = {r"s|secs?|seconds?": 1, r"m|mins?|minutes?": 60, r"h|hrs?|hours?": 3600}
_NUMBER = r"([+-]?(?:\d{1,12}|[1-9]\d{0,2}(?:[, _']\d{3}){1,3}))(?:\.(\d{0,12}))?"


class BadValueError(Exception):
    def __init__(self, fault: str, fix: str) -> None:
        self.fault, self.fix = fault, fix


def parse_value(setting: Setting, typed: str) -> Value:
    text = " ".join(typed.lower().split())
    if setting.optional and text in NOTHING:
        return None
    if text in EMPTY:
        raise BadValueError("there is no value", f"use {allowed(setting)}, or delete the line")
    if setting.key == "max_splits" and text in _NO:
        return 0
    for choice in setting.choices:
        if _is_choice(text, choice):
            return choice
    shown = f'"{excerpt(typed)}"'
    match setting.kind:
        case Kind.SWITCH if text in (*_YES, *_NO, "0"):
            return text in _YES
        case Kind.CODE:
            return _button_code(setting, text)
        case Kind.COUNT | Kind.DOLLARS | Kind.SECONDS | Kind.PIN:
            return _number_in_range(setting, text, shown)
    raise BadValueError(f"{shown} is not allowed", f"use {allowed(setting)}")


def allowed(setting: Setting) -> str:
    """What may be typed, in words."""
    limits = setting.limits
    span = f"{limits.ge} or more" if limits.le is None else f"{limits.ge} to {limits.le}"
    forms = {
        Kind.SWITCH: ["true", "false"],
        Kind.CHOICE: [],
        Kind.COUNT: [span],
        Kind.DOLLARS: [f"{span} whole dollars"],
        Kind.SECONDS: [f"{span} seconds"],
        Kind.PIN: [f"a GPIO number from {span}"],
        Kind.CODE: [f"{limits.min_length} to {limits.max_length} button names"],
    }[setting.kind]
    nothing = [spell(setting, None)] if setting.optional else []
    return either([*forms, *map(str, setting.choices), *nothing])


def spell(setting: Setting, value: Value) -> str:
    """As it would be typed."""
    if value is None:
        return "never" if setting.kind is Kind.SECONDS else "none"
    return " ".join(value) if isinstance(value, tuple) else str(value).lower()


def _is_choice(text: str, choice: int | str) -> bool:
    if text in _SYNONYMS.get(choice, ()):
        return True
    if isinstance(choice, int):
        return re.fullmatch(rf"\+?0*{choice}(\.0*)?", text) is not None
    return _plain_choice(text) == _plain_choice(choice)


def _plain_choice(text: str) -> str:
    """The same for `3:2`, `3/2` and `3 to 2`, and for `ssd1306` and `SSD-1306`."""
    text = re.sub(r"(?<=\d)(?:[ -]?to[ -]?| ?[:/-] ?)(?=\d)", ":", text)
    return re.sub(r"(?<=[a-z])[ _-]", "", text)


def _button_code(setting: Setting, text: str) -> tuple[Button, ...]:
    words = re.findall(r"[^ ,;>+-]+", text)
    names = [button.value for button in Button]
    for word in words:
        if word not in names:
            raise BadValueError(f'"{excerpt(word)}" is not a button', f"use {either(names)}")
    if not (setting.limits.min_length or 0) <= len(words) <= (setting.limits.max_length or 0):
        raise BadValueError(f"the code's length is {len(words)}", f"use {allowed(setting)}")
    return tuple(map(Button, words))


def _number_in_range(setting: Setting, text: str, shown: str) -> int:
    fix = f"use {allowed(setting)}"
    digits, scale = _without_unit(setting.kind, text)
    if re.fullmatch(r"0x[0-9a-f]{1,8}", digits):
        digits = str(int(digits, 16))
    if not (parts := re.fullmatch(_NUMBER, digits)):
        raise BadValueError(f"{shown} is not a plain number", fix)
    whole, decimals = re.sub(r"[, _']", "", parts[1]), parts[2] or ""
    if re.fullmatch(r"\+?[1-9]\d{0,2}\.\d{3}", digits):
        raise BadValueError(
            f"the point in {shown} could mark thousands or decimals",
            f"write {whole}{decimals} or {whole}",
        )
    number, remainder = divmod(int(whole + decimals) * scale, int(10 ** len(decimals)))
    if remainder:
        raise BadValueError(f"{shown} is not a whole number", fix)
    low, high = setting.limits.ge, setting.limits.le
    if (low is not None and number < low) or (high is not None and number > high):
        if setting.kind is Kind.PIN:
            fix += ", not the pin's place on the header"
        raise BadValueError(f"{shown} is out of range", fix)
    return number


def _without_unit(kind: Kind, text: str) -> tuple[str, int]:
    """The digits, and what to multiply them by."""
    if kind is Kind.SECONDS:
        for unit, seconds in _SECONDS_IN.items():
            if parts := re.fullmatch(rf"(.*\d) ?(?:{unit})", text):
                return parts[1], seconds
    return (re.sub(_UNITS[kind], "", text) if kind in _UNITS else text), 1
