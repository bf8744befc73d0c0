"""What was probably meant by a key that does not belong where it is."""

from difflib import get_close_matches

from firmware.config.problems import either
from firmware.config.settings import SECTIONS, SETTINGS, Setting, plain_key

_OTHER_NAMES = {
    "decknum": "decks",
    "splitlimit": "max_splits",
    "hitsoft17": "dealer_hits_soft_17",
    "brightness": "contrast",
    "speed": "pace",
    "payout": "blackjack_pays",
}


def suggest(typed: str, section: str | None) -> tuple[str, str, Setting | None]:
    """The fault, the fix and the setting meant, for a key found in `section` or at the top."""
    # Last comes this section's own key, to win where two sections share a name.
    settings = sorted(SETTINGS.values(), key=lambda setting: setting.section == section)
    known: dict[str, Setting | str] = {plain_key(setting.key): setting for setting in settings}
    known |= {name: name for name in SECTIONS}
    key = plain_key(typed.rpartition(".")[2])
    guesses = known | {name: known[plain_key(real)] for name, real in _OTHER_NAMES.items()}
    siblings = [plain_key(setting.key) for setting in settings if setting.section == section]
    close = (
        get_close_matches(key, guesses, n=1, cutoff=0.8)
        or [name for name in (*siblings, *known) if len(key) > 1 and key in name]
        or get_close_matches(key, guesses, n=1)
    )
    if not close:
        if section is None:
            return "unknown section", f"use {either(list(SECTIONS))}", None
        keys = either([setting.key for setting in SECTIONS[section]])
        return f"unknown setting ({section} has {keys})", "correct or delete it", None
    meant = guesses[close[0]]
    misplaced = plain_key(typed) in known
    if isinstance(meant, str):
        if misplaced:
            return "this is a section", "remove the spaces before it", None
        return "unknown key", f"write {meant}: at the margin, if you mean that section", None
    if meant.section == section:
        return "unknown setting", f"write {meant.key}, if that is what you mean", meant
    homes = either([f'"{setting.section}:"' for setting in settings if setting.key == meant.key])
    if misplaced:
        return "this is in the wrong place", f"put it, indented, under {homes}", meant
    return "unknown setting", f"write {meant.key} under {homes}, if that is what you mean", meant
