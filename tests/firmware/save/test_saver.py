from pathlib import Path
from random import Random

import pytest

from firmware import notices
from firmware.save.folder import state_folder
from firmware.save.saver import RETRY_SECONDS, STALL_SECONDS, Saver
from hal.clock import VirtualClock
from hal.worker import InlineWorker
from tests.fakes.held_worker import HeldWorker
from tests.fakes.simulated_card import SimulatedCard


@pytest.fixture
def card():
    return SimulatedCard(Random(0))


def on_card(card):
    return card.flash(1).load(int).snapshot


def test_a_save_starts_at_once(card):
    saver = Saver(card.flash(1), InlineWorker(), VirtualClock())
    saver.save(b"1")
    assert (saver.durable, on_card(card)) == (True, 1)


def test_a_retry_waits_from_the_failure_and_writes_the_newest_snapshot(card):
    clock, worker = VirtualClock(), HeldWorker()
    saver = Saver(card.flash(1), worker, clock)
    saver.save(b"1")
    saver.save(b"2")
    clock.sleep_until(1)
    worker.jobs.pop()[1].set_exception(OSError())
    saver.poll()
    assert (saver.fault, saver.deadline) == (notices.CARD_FAILING, 1 + RETRY_SECONDS)
    assert not worker.jobs

    clock.sleep_until(saver.deadline)
    saver.poll()
    clock.sleep_until(clock.now() + STALL_SECONDS)
    saver.poll()
    assert saver.fault == notices.CARD_FAILING
    worker.finish()
    saver.poll()
    assert (saver.fault, saver.durable, on_card(card)) == (None, True, 2)


def test_the_folder_is_the_option_then_systemds_then_the_users(monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", "service")
    assert state_folder(Path("chosen")) == Path("chosen")
    assert state_folder(None) == Path("service")
    monkeypatch.delenv("STATE_DIRECTORY")
    assert state_folder(None).name == "blackjack"
