import math
import signal
import sys
from threading import Thread, Timer, get_ident

import pytest

from hal.clock import RealClock, VirtualClock


def test_a_real_sleep_lasts_until_its_deadline():
    clock = RealClock()
    clock.sleep_until(deadline := clock.now() + 0.005)
    assert clock.now() >= deadline


def test_wakes_before_a_sleep_end_that_sleep_and_no_other():
    clock = RealClock()
    clock.wake()
    clock.wake()
    clock.sleep_until(never := clock.now() + 30)
    clock.sleep_until(deadline := clock.now() + 0.005)
    assert deadline <= clock.now() < never


def test_no_wake_is_lost_between_two_threads():
    ping, pong = RealClock(), RealClock()
    never = ping.now() + 30

    def answer():
        for _ in range(300):
            ping.sleep_until(math.inf)
            pong.wake()

    Thread(target=answer, daemon=True).start()
    for _ in range(300):
        ping.wake()
        pong.sleep_until(never)
    assert pong.now() < never


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_signal_handler_can_wake_the_thread_that_it_interrupts():
    clock = RealClock()
    sleeper = get_ident()
    previous = signal.signal(signal.SIGUSR1, lambda *_: clock.wake())
    try:
        Timer(0.01, signal.pthread_kill, (sleeper, signal.SIGUSR1)).start()
        clock.sleep_until(never := clock.now() + 30)
    finally:
        signal.signal(signal.SIGUSR1, previous)
    assert clock.now() < never


def test_virtual_time_jumps_forward_but_never_back():
    clock = VirtualClock()
    assert clock.now() == 0
    clock.sleep_until(5)
    clock.sleep_until(3)
    assert clock.now() == 5


def test_a_wake_holds_virtual_time_still_for_one_sleep():
    clock = VirtualClock()
    clock.wake()
    clock.sleep_until(5)
    assert clock.now() == 0
    clock.sleep_until(5)
    assert clock.now() == 5
