"""The installed cabinet, as its players and its operator meet it."""

import time

from firmware.config.location import INSTALLED_CONFIG
from firmware.save.folder import SERVICE_FOLDER
from tests.vm.header import Header
from tests.vm.machine import wait_until
from tests.vm.twin import forecast

STILL_SECONDS = 5


class Cabinet:
    def __init__(self, pi):
        self.pi = pi
        self.header = Header(pi)

    def cut_the_power(self, kernel_options=""):
        self.pi.pull_the_plug()
        self.pi.power_on(kernel_options)
        self.header = Header(self.pi)

    def unit(self, name):
        return self.pi.run(f"systemctl show --value --property={name} blackjack")

    def journal(self):
        return self.pi.run("journalctl --boot --unit blackjack --output cat")

    def edit_config(self, sed_script):
        """Like many editors, sed writes a new file and renames it over the old."""
        self.pi.run(f"sed -i '{sed_script}' {INSTALLED_CONFIG}; sync")

    def wait_until_running(self):
        wait_until(lambda: self.unit("ActiveState") == "active", "the unit to be active")

    def wait_until_logged(self, text):
        wait_until(lambda: text in self.journal(), f"{text!r} in the journal")

    def wait_until_showing(self, expected):
        """Leaves both pictures in the machine's folder, to be looked at after a failure."""
        expected.pictures[0].save(self.pi.folder / "expected.png")
        wanted = [picture.tobytes() for picture in expected.pictures]

        def showing():
            panel = self.header.panel()
            panel.picture().save(self.pi.folder / "shown.png")
            return panel.on and panel.picture().tobytes() in wanted

        wait_until(showing, f"the picture of {expected.state}", seconds=90)

    def play(self, button):
        """Returns the state that the simulator predicted, once the panel shows it."""
        expected = forecast(self.pi, button)
        self._press(button)
        self.wait_until_showing(expected)
        return expected.state

    def deal_a_hand(self):
        """A deal may shuffle, so it cannot be forecast; and a blackjack ends the round at once."""
        while (dealt := forecast(self.pi)).state["screen"] != "hand":
            self._deal()
        self.wait_until_showing(dealt)
        return dealt

    def _deal(self):
        before = self._saves()
        self._press("hit")
        wait_until(lambda: self._saves() != before, "the deal to be saved", seconds=60)

    def _press(self, button):
        self.wait_until_still()
        self.header.tap(button)

    def wait_until_still(self):
        """A press during an animation would only hurry it."""

        def still():
            before = self.header.panel().picture()
            time.sleep(STILL_SECONDS)
            return self.header.panel().picture() == before

        wait_until(still, "the picture to stand still")

    def _saves(self):
        return self.pi.read(f"cat {SERVICE_FOLDER}/*")
