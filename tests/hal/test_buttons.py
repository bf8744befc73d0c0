import gc
import math
from random import Random

import pytest
from gpiozero.pins.mock import PinState

from hal.board import Button, Edge
from hal.debounce import Debouncer
from hal.mock import MockMachine
from hal.wiring import Wiring

HIT, STAND = Button.HIT, Button.STAND


@pytest.fixture
def machine():
    with MockMachine(Wiring(), virtual_time=True) as machine:
        yield machine


def run(machine, seconds):
    """Poll as the main loop does."""
    clock, buttons = machine.board.clock, machine.board.buttons
    end = clock.now() + seconds
    edges = buttons.poll()
    while clock.now() < end:
        clock.sleep_until(min(end, buttons.deadline))
        edges += buttons.poll()
    return edges


def stall(machine, seconds):
    """Let time pass with no poll."""
    clock = machine.board.clock
    end = clock.now() + seconds
    while clock.now() < end:
        clock.sleep_until(end)


@pytest.mark.parametrize("button", Button)
def test_a_press_takes_1_ms_and_a_release_32(machine, button):
    machine.press(button)
    assert run(machine, 1) == [Edge(button, True, 0.001)]
    assert machine.board.buttons.held == {button}
    machine.release(button)
    assert run(machine, 1) == [Edge(button, False, 1.032)]
    assert machine.board.buttons.held == set()
    assert machine.board.buttons.deadline == math.inf


def test_a_raw_edge_wakes_the_loop_and_is_due_at_once(machine):
    machine.press(HIT)
    machine.board.clock.sleep_until(5)
    assert machine.board.clock.now() == machine.board.buttons.deadline == 0


def test_polling_exactly_at_the_deadline_decides_whatever_the_rounding(machine):
    rng, buttons = Random(1), machine.board.buttons
    for move in [machine.press, machine.release] * 200:
        stall(machine, rng.uniform(0, 1e5))
        move(HIT)
        assert buttons.poll() == []
        while machine.board.clock.now() < buttons.deadline:
            machine.board.clock.sleep_until(buttons.deadline)
        assert len(buttons.poll()) == 1


def test_chatter_and_spikes_neither_lose_nor_add_a_press(machine):
    rng, edges = Random(2), []

    def chatter(first, second):
        for _ in range(rng.randrange(4)):
            for move in first, second:
                move(HIT)
                edges.extend(run(machine, rng.uniform(0.00005, 0.0016)))
        first(HIT)
        edges.extend(run(machine, 0.04))

    for _ in range(300):
        chatter(machine.press, machine.release)
        chatter(machine.release, machine.press)
        machine.press(STAND)
        edges += run(machine, 0.00005)
        machine.release(STAND)
    assert [edge[:2] for edge in edges] == [(HIT, True), (HIT, False)] * 300


def test_taps_made_while_the_loop_was_busy_arrive_in_order(machine):
    machine.press(HIT)
    stall(machine, 0.02)
    machine.release(HIT)
    stall(machine, 0.002)
    machine.press(STAND)
    stall(machine, 0.05)
    assert [edge[:2] for edge in run(machine, 0)] == [(HIT, True), (STAND, True), (HIT, False)]


def test_a_spike_whose_end_is_reported_late_is_no_press():
    debouncer = Debouncer(held=frozenset())
    debouncer.feed(Edge(HIT, True, 0))
    assert debouncer.settle(0.002, is_down=lambda button: False) == []
    assert debouncer.deadline == math.inf
    assert debouncer.feed(Edge(HIT, False, 0.0005)) == []
    assert (debouncer.held, debouncer.deadline) == (set(), math.inf)


@pytest.mark.parametrize("pressed", [True, False])
def test_a_tap_or_a_gap_whose_end_is_reported_late_still_counts(pressed):
    debouncer = Debouncer(held=frozenset() if pressed else frozenset({HIT}))
    debouncer.feed(Edge(HIT, pressed, 0))
    assert debouncer.settle(1, is_down=lambda button: not pressed) == []
    edges = debouncer.feed(Edge(HIT, not pressed, 0.2))
    edges += debouncer.settle(1, is_down=lambda button: not pressed)
    assert [edge[:2] for edge in edges] == [(HIT, pressed), (HIT, not pressed)]


def test_a_spike_whose_end_is_never_reported_is_not_finished_by_a_later_edge():
    debouncer = Debouncer(held=frozenset())
    debouncer.feed(Edge(HIT, True, 0))
    debouncer.settle(0.002, is_down=lambda button: False)
    assert debouncer.feed(Edge(HIT, False, 60)) == []


def test_the_mock_pins_keep_no_history(machine):
    def remembered():
        return sum(type(thing) is PinState for thing in gc.get_objects())

    before = remembered()
    for _ in range(100):
        machine.press(HIT)
        machine.release(HIT)
    assert remembered() <= before
