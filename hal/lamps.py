"""The lamps in the buttons."""

from gpiozero import Factory, OutputDevice

from hal.board import Button
from hal.wiring import LampPins


class GpioLamps:
    """A button with no lamp pin is passed over."""

    def __init__(self, pins: LampPins, factory: Factory) -> None:
        self._lamps = {
            button: OutputDevice(pin, pin_factory=factory)
            for button in Button
            if (pin := getattr(pins, button)) is not None
        }
        self._lit: frozenset[Button] = frozenset()

    def light(self, buttons: frozenset[Button]) -> None:
        for button in self._lamps.keys() & (buttons ^ self._lit):
            self._lamps[button].value = button in buttons
        self._lit = buttons

    def close(self) -> None:
        self.light(frozenset())
        for lamp in self._lamps.values():
            lamp.close()
