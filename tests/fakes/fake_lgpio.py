"""Stands in for the `lgpio` module."""

import time
from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace

PI_4_REVISION = 0xC03114
IS_OUTPUT = 2


class LgpioError(Exception):
    def __init__(self, value):
        self.value = value


@dataclass
class Line:
    flags: int
    alerts: bool = False


class FakeLgpio:
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self):
        self.labels = {}
        self.forbidden_chips = set()
        self.open_chips = []
        self.busy = set()
        self.lines = {}
        self.grounded = set()
        self.writes = []
        self.levels = {}
        self.pwm = {}
        self.pwm_history = deque(maxlen=100)
        self.callbacks = []

    def ground(self, gpio, grounded=True, seconds_ago=0):
        """Close or open a button's contact."""
        self.grounded ^= {gpio}
        assert (gpio in self.grounded) == grounded
        if self.lines[gpio].alerts:
            for line, function in self.callbacks:
                if line == gpio:
                    ticks = int((time.monotonic() - seconds_ago) * 1e9)
                    function(self.open_chips[0], gpio, int(not grounded), ticks)

    def gpiochip_open(self, chip):
        if chip in self.forbidden_chips:
            raise LgpioError("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        if gpio in self.busy:
            raise LgpioError("GPIO busy")
        self.lines[gpio] = Line(flags)

    def gpio_claim_output(self, handle, gpio):
        self.lines[gpio] = Line(IS_OUTPUT)
        self.levels[gpio] = False

    def gpio_claim_alert(self, handle, gpio, edges, flags):
        self.lines[gpio] = Line(flags, alerts=edges == self.BOTH_EDGES)

    def gpio_free(self, handle, gpio):
        del self.lines[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.lines[gpio].flags

    def gpio_read(self, handle, gpio):
        return bool(self.lines[gpio].flags & self.SET_PULL_UP) and gpio not in self.grounded

    def gpio_write(self, handle, gpio, level):
        self.levels[gpio] = level
        self.writes.append((gpio, level))

    def tx_pwm(self, handle, gpio, hertz, duty):
        self.pwm_history.append((hertz, duty))
        if hertz > 10_000:
            raise LgpioError("bad PWM frequency")
        if hertz:
            self.pwm[gpio] = hertz, duty
        elif not self.pwm.pop(gpio, None):
            raise LgpioError("bad PWM micros")

    def callback(self, handle, gpio, edges, function):
        self.callbacks.append((gpio, function))
        return SimpleNamespace(cancel=lambda: self.callbacks.remove((gpio, function)))
