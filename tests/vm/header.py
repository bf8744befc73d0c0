"""What is wired to the virtual Pi's header: the buttons, the lamps and an SSD1309."""

from itertools import groupby
from operator import itemgetter

from hal.wiring import ButtonPins
from tests.fakes.controllers import controller_for

FILES = "/sys/kernel/debug/header"


class Header:
    """Good for one boot. guest/header.c describes the files."""

    def __init__(self, pi):
        self._pi = pi
        self._controller = controller_for("ssd1309")
        self._decoded = 0

    def set(self, name, value):
        self._pi.run(f"echo {value} >{FILES}/{name}")

    def get(self, name):
        return int(self._pi.run(f"cat {FILES}/{name}"), 0)

    def pins(self, mask_name):
        mask = self.get(mask_name)
        return {pin for pin in range(mask.bit_length()) if mask >> pin & 1}

    def tap(self, button):
        mask = 1 << getattr(ButtonPins(), button)
        self._pi.run(f"echo {mask} >{FILES}/grounded; sleep 0.2; echo 0 >{FILES}/grounded")

    def panel(self):
        """The panel's controller, after every SPI byte sent so far."""
        log = self._pi.read(f"dd if={FILES}/spi_log bs=1M skip={self._decoded}B status=none")
        self._decoded += len(log)
        deliver(zip(log[::2], log[1::2], strict=True), self._controller)
        return self._controller


def deliver(sent, controller):
    """`sent` has each SPI byte as a pair: the level of the DC pin, then the byte."""
    for is_data, run in groupby(sent, key=itemgetter(0)):
        receive = controller.data if is_data else controller.command
        receive(bytes(byte for _, byte in run))
