"""luma's SPI interface, with gpiozero in place of the RPi.GPIO that a Pi 5 cannot use."""

from typing import Protocol

from gpiozero import Factory, Pin
from luma.core.interface.serial import spi

from hal.devices import SPI_BUS
from hal.wiring import DisplaySettings

# The SH1106's shortest clock cycle is 250 ns; that of the others, 100 ns.
HERTZ = {"ssd1306": 8_000_000, "ssd1309": 8_000_000, "sh1106": 4_000_000, "ssd1322": 8_000_000}
# Together they make the 300 ms that the slowest panel, the SSD1322, needs.
RESET_HOLD_SECONDS = 0.1
RESET_RELEASE_SECONDS = 0.2


class Link(Protocol):
    def command(self, *codes: int) -> None: ...
    def data(self, data: bytes) -> None: ...


def open_link(settings: DisplaySettings, spidev: object, factory: Factory) -> Link:
    """Resets the panel. The caller closes `spidev` and `factory`."""
    reset = None if settings.reset_pin is None else factory.pin(settings.reset_pin)
    link: Link = spi(
        spi=spidev,
        gpio=_Gpio,
        port=SPI_BUS,
        device=settings.chip_select,
        bus_speed_hz=HERTZ[settings.driver],
        # Pins rather than their numbers, since luma would take GPIO 0 for no pin at all.
        gpio_DC=factory.pin(settings.dc_pin),
        gpio_RST=reset,
        reset_hold_time=RESET_HOLD_SECONDS,
        reset_release_time=RESET_RELEASE_SECONDS,
    )
    return link


class _Gpio:
    """As much of RPi.GPIO as luma uses."""

    LOW, HIGH, OUT = False, True, "output"

    @staticmethod
    def setup(pin: Pin, function: str) -> None:
        pin.function = function

    @staticmethod
    def output(pin: Pin, level: bool) -> None:
        pin.state = level
