"""What the terminal shows: the panel, framed if there is room, over a legend of the keys."""

from functools import cache

from blessed import Terminal

from firmware.sim.keys import LABELS, MAIN_KEYS
from firmware.sim.panel import panel_brightness
from firmware.sim.terminal.cells import BRAILLE, HALF_BLOCKS, CellStyle
from firmware.sim.terminal.subtitles import Subtitles
from hal.board import Button
from hal.mock import MockMachine

_LEGEND_ROWS = 1
_TRIMMING_ROWS = 5
_SHORTEST_LABEL = 4
_ARROWS = {"up": "↑", "down": "↓"}
_FOOTER = "Enter or Space: HIT    1-6: the buttons in order    Q: quit"
_BLACK, _FIRST_GREY, _GREYS = 16, 232, 24


def style_for(size: tuple[int, int], room: tuple[int, int]) -> CellStyle | None:
    """The largest way to draw a panel in so many columns and rows."""
    for style in (HALF_BLOCKS, BRAILLE):
        columns, rows = style.cells(size)
        if columns <= room[0] and rows + _LEGEND_ROWS <= room[1]:
            return style
    return None


def page(
    terminal: Terminal, machine: MockMachine, room: tuple[int, int], subtitles: Subtitles
) -> list[str]:
    """The rows from the top of the screen."""
    style = style_for(machine.display.size, room)
    if style is None:
        columns, rows = BRAILLE.cells(machine.display.size)
        plea = ["Enlarge this terminal", f"to {columns}x{rows + _LEGEND_ROWS}.", "Q: quit"]
        return [line[: room[0]] for line in plea[: room[1]]]
    columns, rows = style.cells(machine.display.size)
    lines = _panel(terminal, machine, style)
    legend = _legend(terminal, machine.lamps.lit, subtitles.labels, columns)
    if columns + 2 <= room[0] and rows + _LEGEND_ROWS + _TRIMMING_ROWS <= room[1]:
        edge = "─" * columns
        framed = [f"╭{edge}╮", *(f"│{line}│" for line in lines), f"╰{edge}╯"]
        whole = len(subtitles.line) <= columns + 2
        line = (subtitles.line if whole else subtitles.line[:columns] + "…").center(columns + 2)
        lines = [*framed, line, f" {legend}", "", f" {_FOOTER.center(columns).rstrip()}"]
        columns += 2
    else:
        lines.append(legend)
    margin = " " * ((room[0] - columns) // 2)
    return [""] * ((room[1] - len(lines)) // 2) + [margin + line for line in lines]


def _panel(terminal: Terminal, machine: MockMachine, style: CellStyle) -> list[str]:
    light = machine.display.picture().convert("L")
    if terminal.number_of_colors < 256:
        return style.draw(light.point(lambda level: 255 * (level > 100)), lambda ink, paper: "")
    brightness = panel_brightness(machine.display)

    def grey(level: int) -> int:
        return _FIRST_GREY + int(level * brightness * _GREYS / 256) if level else _BLACK

    @cache
    def shade(ink: int, paper: int) -> str:
        return f"\x1b[38;5;{grey(ink)};48;5;{grey(paper)}m"

    return [row + terminal.normal for row in style.draw(light, shade)]


def _legend(
    terminal: Terminal, lit: frozenset[Button], labels: tuple[str, ...], columns: int
) -> str:
    chips = []
    for (button, key), label in zip(MAIN_KEYS.items(), labels, strict=True):
        # A fixed width, so that the row does not shift as the labels change.
        width = max(len(LABELS[button]), _SHORTEST_LABEL)
        chips.append(f" {_ARROWS.get(key, key.upper())} {label or LABELS[button]:{width}.{width}} ")
    spare = columns - sum(map(len, chips))
    gap = spare // len(chips)
    styled = (
        terminal.reverse(chip) if button in lit else terminal.bright_black(chip)
        for button, chip in zip(MAIN_KEYS, chips, strict=True)
    )
    return " " * ((spare - gap * (len(chips) - 1)) // 2) + (" " * gap).join(styled)
