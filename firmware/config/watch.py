"""Notices when the operator has saved config.yaml."""

from pathlib import Path

from firmware.config.reader import ConfigError, read_config
from firmware.config.schema import Config

_Stamp = tuple[int, ...] | None


class ConfigWatch:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._read = self._seen = self._stamp()

    def read(self) -> Config | ConfigError:
        try:
            return read_config(self._path)
        except ConfigError as error:
            return error

    def poll(self) -> Config | ConfigError | None:
        """What the file now says, once a change has held still from one call to the next.

        An editor may empty the file before it writes, and an empty file is a valid config.
        """
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return None
        self._read = self._seen
        return self.read()

    def _stamp(self) -> _Stamp:
        try:
            stat = self._path.stat() if self._path else None
        except OSError:
            return None
        # Compared only for equality, so a jump of the wall clock is harmless.
        return stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
