"""`sim --record`: every picture that the mock panel shows goes into a GIF."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hal.board import HardwareError
from hal.mock import MockMachine
from hal.sim.recording import Recording

_LAST_PICTURE_SECONDS = 1.0


@contextmanager
def recording(machine: MockMachine, path: Path) -> Iterator[None]:
    if path.suffix.lower() != ".gif":
        raise HardwareError("--record takes the name of a GIF file, like game.gif.")
    try:
        gif = Recording(path)
    except OSError as error:
        raise HardwareError(f"Cannot write {str(path)!r}: {error.strerror}.") from None
    display, clock = machine.display, machine.board.clock
    display.on_change = lambda: gif.add(display.picture(), clock.now())
    try:
        yield
    finally:
        gif.save(clock.now() + _LAST_PICTURE_SECONDS)
