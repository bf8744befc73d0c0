"""Where the saves live."""

import os
from pathlib import Path

SERVICE_FOLDER = Path("/var/lib/blackjack")


def state_folder(explicit: Path | None) -> Path:
    if explicit:
        return explicit
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd)
    # Imported here because the cabinet, which systemd starts, never gets this far.
    from platformdirs import user_data_path

    return user_data_path("blackjack", appauthor=False)
