import subprocess
import sys
from functools import partial
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from hal.clock import RealClock
from hal.worker import InlineWorker, ThreadWorker
from tests.hal.waiting import PATIENCE


@pytest.mark.parametrize("worker", [InlineWorker(), ThreadWorker(RealClock())])
def test_jobs_run_in_order_and_a_failure_stops_none(worker):
    done = []
    failed = worker.submit(lambda: 1 / 0)
    for number in range(20):
        worker.submit(partial(done.append, number))
    assert worker.submit(done.copy).result(PATIENCE) == list(range(20))
    assert isinstance(failed.exception(), ZeroDivisionError)


def test_the_clock_is_woken_only_once_the_future_is_done():
    go, done_when_woken = Event(), SimpleQueue()
    worker = ThreadWorker(SimpleNamespace(wake=lambda: done_when_woken.put(future.done())))
    future = worker.submit(go.wait)
    go.set()
    assert done_when_woken.get(timeout=PATIENCE)


def test_a_hung_job_does_not_block_exit():
    program = (
        "import threading, hal.worker; hal.worker.ThreadWorker(None).submit(threading.Event().wait)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)
