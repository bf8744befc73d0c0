"""Saves that survive a power cut at any moment. docs/saves.md describes the files."""

from hal.flash.folder import SaveFolder, read_snapshot
from hal.flash.mounts import is_volatile

__all__ = ["SaveFolder", "is_volatile", "read_snapshot"]
