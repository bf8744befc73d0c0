"""Turns the signals that end a program into an orderly exit."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def until_signalled(running: Callable[[], bool]) -> Iterator[Callable[[], bool]]:
    """Gives a `running` that also turns false once such a signal has come."""
    received: list[int] = []
    before = {
        ending: signal.signal(ending, lambda number, _frame: received.append(number))
        for ending in _ENDINGS
    }
    try:
        yield lambda: not received and running()
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)
