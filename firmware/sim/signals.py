"""Holds signals back until the main loop can act on them in good order."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def noting(*names: str) -> Iterator[set[str]]:
    """Gives a set that gains each of these signals as it comes. Windows lacks some of them."""
    received: set[str] = set()
    before = {
        each: signal.signal(each, lambda number, _: received.add(signal.Signals(number).name))
        for each in signal.Signals
        if each.name in names
    }
    try:
        yield received
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def until_signalled(running: Callable[[], bool]) -> Iterator[Callable[[], bool]]:
    """Gives a `running` that also turns false once a signal has asked the program to end."""
    with noting("SIGINT", "SIGTERM", "SIGHUP") as received:
        yield lambda: not received and running()
