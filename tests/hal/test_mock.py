from threading import Thread

import pytest
from PIL import Image

from hal.board import Button
from hal.mock import MockMachine
from hal.wiring import DisplaySettings, Wiring
from tests.fakes.fake_spi import our_display
from tests.hal.waiting import PATIENCE


@pytest.mark.parametrize("driver", ["sh1106", "ssd1322"])
def test_the_mock_panel_shows_what_the_real_one_would(driver):
    real, spidev = our_display(driver)
    frame = Image.linear_gradient("L").resize(real.size).convert(real.mode)
    real.show(frame)
    with MockMachine(Wiring(DisplaySettings(driver)), virtual_time=True) as machine:
        machine.board.display.show(frame)
        assert machine.display.picture() == spidev.controller.picture()
        machine.board.display.set_power(False)
        assert machine.display.picture().getbbox() is None
        assert (machine.display.frame, machine.display.frames_shown) == (frame, 1)
        with pytest.raises(ValueError, match="does not fit"):
            machine.board.display.show(frame.convert("RGB"))


def test_a_press_from_another_thread_wakes_a_real_clock():
    with MockMachine(Wiring(), virtual_time=False) as machine:
        clock, buttons = machine.board.clock, machine.board.buttons
        never = clock.now() + PATIENCE
        Thread(target=machine.press, args=[Button.HIT]).start()
        while not buttons.poll():
            clock.sleep_until(min(buttons.deadline, never))
            assert clock.now() < never
        assert buttons.held == {Button.HIT}
