"""The simulator in real time, in a window or in the terminal."""

import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from importlib.util import find_spec

from msgspec.structs import replace

from firmware.art.fonts import MEDIUM
from firmware.cabinet import Cabinet
from hal.board import HardwareError
from hal.mock import MockMachine
from hal.panels import panel_format
from hal.sim.desktop import has_desktop
from hal.wiring import Wiring

log = logging.getLogger(__name__)


class View(Enum):
    WINDOW = auto()
    TERMINAL = auto()


def choose_view(*, window: bool, terminal: bool) -> View | None:
    """None where there is nothing to show the cabinet on."""
    interactive = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if terminal and not interactive:
        raise HardwareError("--terminal needs a terminal. To pipe commands in, use --script -.")
    if window or (not terminal and has_desktop() and find_spec("pygame")):
        return View.WINDOW
    return View.TERMINAL if interactive else None


def fitted_to_terminal(wiring: Wiring) -> Wiring:
    from hal.sim.terminal import terminal_fits

    size, _ = panel_format(wiring.display.driver)
    if size[0] <= 128 or terminal_fits(size):
        return wiring
    log.warning("The terminal was too narrow for the 256x64 panel, so it showed the 128x64 one.")
    return replace(wiring, display=replace(wiring.display, driver="ssd1309"))


def play_live(cabinet: Cabinet, machine: MockMachine, view: View) -> None:
    """A window must have the main thread, so the cabinet gets another."""
    with ThreadPoolExecutor(1) as pool:
        loop = pool.submit(cabinet.run)
        try:
            # Each view's library is slow to import, and a script needs neither.
            if view is View.WINDOW:
                from hal.sim.window import show_window

                show_window(machine, lambda: not loop.done(), MEDIUM.render)
            else:
                from firmware.sim.subtitles import subtitles_for
                from hal.sim.terminal import show_terminal

                show_terminal(machine, lambda: not loop.done(), lambda: subtitles_for(cabinet.view))
        finally:
            cabinet.stop()
        loop.result()
