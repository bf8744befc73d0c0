"""Long work: on every core, in a fixed order, under a progress bar."""

import multiprocessing
import os
import secrets
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import AsyncResult, Pool
from typing import Any, TypeVar

import click
from rich.console import Console
from rich.progress import Progress

Result = TypeVar("Result")


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=lambda: secrets.randbelow(1_000_000),
    help="Repeat an earlier run. Default: a new seed, which is printed.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=lambda: min(_cores(), 256),
    help="How many processes to use; the result is the same. Default: one for each core.",
)


@contextmanager
def results(
    work: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], jobs: int
) -> Iterator[Iterator[Result]]:
    """`work(*task)` for each task, in order. Leaving the block stops whatever is still running."""
    if jobs == 1:
        yield (work(*task) for task in tasks)
        return

    def in_order(pool: Pool) -> Iterator[Result]:
        running: deque[AsyncResult[Result]] = deque()
        for task in tasks:
            running.append(pool.apply_async(work, task))
            if len(running) > 4 * jobs:
                yield _wait_for(running.popleft())
        yield from map(_wait_for, running)

    with _start_pool(jobs) as pool:
        yield in_order(pool)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. Only a terminal is drawn on."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=1)
        yield lambda share: progress.update(task, completed=share)


def _start_pool(jobs: int) -> Pool:
    """Ctrl-C is for this process alone, even while the workers are still importing."""
    ignore = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*ignore)
    try:
        return multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore)
    finally:
        signal.signal(signal.SIGINT, handler)


def _wait_for(result: AsyncResult[Result]) -> Result:
    # Windows cannot interrupt a wait that has no timeout.
    while not result.ready():
        result.wait(0.2)
    return result.get()
