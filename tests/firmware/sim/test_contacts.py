from firmware.sim.contacts import Contacts
from hal.board import Button
from tests.firmware.sim.helpers import debounced


def test_taps_that_come_all_at_once_each_count_in_order(machine):
    contacts = Contacts(machine)
    taps = [Button.UP] * 20 + [Button.DOWN, Button.HIT, Button.UP]
    for button in taps:
        contacts.tap(button)
    expected = [(button, pressed) for button in taps for pressed in (True, False)]
    assert debounced(machine, contacts) == expected
