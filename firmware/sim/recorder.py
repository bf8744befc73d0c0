"""`sim --record`: every picture that the mock panel shows goes into a GIF."""

from collections.abc import Callable, Iterator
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
        raise _cannot_write(path, error) from None
    display, clock = machine.display, machine.board.clock
    failures: list[OSError] = []

    def write(step: Callable[[], None]) -> None:
        # Kept for the end: the cabinet would take the error for a fault of its panel.
        try:
            step()
        except OSError as error:
            failures.append(error)

    def add_picture() -> None:
        if not failures:
            write(lambda: gif.add(display.picture(), clock.now()))

    display.on_change = add_picture
    try:
        yield
    finally:
        write(lambda: gif.save(clock.now() + _LAST_PICTURE_SECONDS))
    if failures:
        raise _cannot_write(path, failures[0])


def _cannot_write(path: Path, error: OSError) -> HardwareError:
    return HardwareError(f"Cannot write {str(path)!r}: {error.strerror}.")
