"""Whether a folder is on a file system that forgets everything at reboot."""

import os
import re
from pathlib import Path

MOUNTINFO = Path("/proc/self/mountinfo")
VOLATILE_TYPES = {b"overlay", b"tmpfs", b"ramfs"}


def is_volatile(folder: Path, mountinfo: Path = MOUNTINFO) -> bool:
    try:
        lines = mountinfo.read_bytes().splitlines()
        target = folder.resolve()
    except (OSError, RuntimeError):
        return False
    holders = []
    for line in lines:
        mount, _, filesystem = line.partition(b" - ")
        point = _unescape(mount.split(b" ")[4])
        if target.is_relative_to(point):
            holders.append((len(point.parts), filesystem.split(b" ")[0]))
    # The deepest mount holds the folder; of several on one point, the last hides the rest.
    _, kind = max(reversed(holders), key=lambda holder: holder[0], default=(0, b""))
    return kind in VOLATILE_TYPES


def _unescape(field: bytes) -> Path:
    """The kernel writes a space in a path as \\040."""
    return Path(os.fsdecode(re.sub(rb"\\([0-7]{3})", lambda m: bytes([int(m[1], 8)]), field)))
