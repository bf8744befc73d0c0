"""One writer to a folder. The system holds the lock, so it ends with the process."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import errno
    import msvcrt

    def _lockable(folder: Path) -> Path:
        return folder / "lock"

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDWR | os.O_CREAT)

    def _lock(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise BlockingIOError(errno.EAGAIN, "locked by another process") from error

else:
    import fcntl

    def _lockable(folder: Path) -> Path:
        # Locking the folder itself needs no write, so it works on a full or read-only card.
        return folder

    def _open(path: Path) -> int:
        return os.open(path, os.O_RDONLY)

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FolderLock:
    def __init__(self, folder: Path) -> None:
        self._path = _lockable(folder)
        self._descriptor: int | None = None

    @property
    def held(self) -> bool:
        """False too if the folder has been removed or replaced since it was locked."""
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except FileNotFoundError:
            return False

    def acquire(self) -> None:
        """Raises BlockingIOError if another writer has it."""
        self.release()
        self._descriptor = _open(self._path)
        try:
            _lock(self._descriptor)
        except OSError:
            self.release()
            raise

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
