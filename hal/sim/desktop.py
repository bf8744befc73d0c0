"""Whether a window would open in front of the user."""

import os
import sys


def has_desktop() -> bool:
    if sys.platform in ("win32", "darwin"):
        # These always have a desktop, but over SSH it is not the one that the user is looking at.
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
