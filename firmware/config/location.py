"""Which config file is in force."""

import os
from pathlib import Path

LOCAL_CONFIG = Path("config.yaml")
INSTALLED_CONFIG = Path("/etc/blackjack/config.yaml")


def find_config(explicit: Path | None) -> Path | None:
    """None stands for the built-in defaults."""
    if explicit is not None:
        return explicit
    # A broken link counts as found, so that it is reported and not quietly passed over.
    return next((path for path in (LOCAL_CONFIG, INSTALLED_CONFIG) if os.path.lexists(path)), None)
