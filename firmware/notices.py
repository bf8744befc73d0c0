"""Every fault that the cabinet reports, in the words that the panel and the journal show."""

_SAFE = "Nothing is lost. Trying again."
CARD_FULL = f"The SD card is full. {_SAFE}"
CARD_READ_ONLY = f"The SD card is read-only. {_SAFE}"
CARD_STALLED = "The SD card is not answering. Nothing is lost. Waiting."
CARD_FAILING = f"The SD card gave an error. {_SAFE}"

ONE_COPY_DAMAGED = "A save was damaged. Using the other copy."
ONE_COPY_MISSING = "A save was missing. Using the other copy."
ALL_COPIES_DAMAGED = "The saves were damaged and are kept aside. Starting a new game."
NEWER_SAVE = "The save is from a newer version. Install that version again. Nothing is lost."
UNREADABLE_SAVE = f"The save cannot be read. {_SAFE}"
SAVES_VANISH = "Saves will vanish at reboot. Turn off the overlay file system."
SILENT_RNG = "The hardware RNG is silent. Shuffling from the kernel's pool."
PANEL_ERROR = "The panel could not be written. Check its wiring."
RESTART_NEEDED = "Pins or panel changed. Switch off and on to use them."
NEW_SETTINGS = "NEW SETTINGS"

# On the SD card image only.
PARTITION_DAMAGED = (
    "The saves' partition is damaged. Nothing was erased. See README.txt on the card."
)
UPGRADE_INCOMPLETE = "An upgrade was not copied whole, and is not used. Copy it again."
RESTORE_REFUSED = "Nothing was restored: the restore folder has no save that can be read."
UPKEEP_FAILED = "The backup, restore or report failed. Make room on the card, or replace it."


def broken_config(brief: str, *, has_last_good: bool) -> str:
    using = "the last good settings" if has_last_good else "the defaults"
    return f"config.yaml: {brief} Using {using}."


def upkeep_done(jobs: list[str]) -> str:
    return f"DONE: {', '.join(jobs).upper()}"


def stuck_buttons(names: list[str]) -> str:
    return f"Stuck button: {', '.join(names)}. The others still work."
