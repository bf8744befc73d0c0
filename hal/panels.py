"""What each panel can show, for code that draws and needs no driver."""

from hal.wiring import Driver

TOP_FOUR_BITS = bytes(level >> 4 for level in range(256))
"""For each level of a frame, which of the sixteen greys a grey panel shows."""


def panel_format(driver: Driver) -> tuple[tuple[int, int], str]:
    """The size and Pillow mode of the panel's frames."""
    return ((256, 64), "L") if driver == "ssd1322" else ((128, 64), "1")
