"""Keeps the terminal up to date with as few bytes as it can, for the sake of SSH."""

from itertools import zip_longest

from blessed import Terminal

from firmware.sim.panel import panel_state
from firmware.sim.terminal.page import page
from firmware.sim.terminal.subtitles import Subtitles
from hal.mock import MockMachine


class TerminalPainter:
    def __init__(self, terminal: Terminal, machine: MockMachine) -> None:
        self._terminal = terminal
        self._machine = machine
        self._room = (0, 0)
        self._state: object = None
        self._rows: list[str] = []

    def update(self, room: tuple[int, int], subtitles: Subtitles) -> str:
        """What to send to a terminal of so many columns and rows."""
        terminal = self._terminal
        state = (room, subtitles, panel_state(self._machine.display), self._machine.lamps.lit)
        if state == self._state:
            return ""
        output = ""
        if room != self._room:
            output, self._rows = terminal.clear, []
        rows = page(terminal, self._machine, room, subtitles)
        # At one size every row keeps its length, so it covers the one that it replaces.
        for y, (row, old) in enumerate(zip_longest(rows, self._rows, fillvalue="")):
            if row != old:
                output += terminal.move_xy(0, y) + row
        self._room, self._state, self._rows = room, state, rows
        return output
