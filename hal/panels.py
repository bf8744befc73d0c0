"""What each panel can show, for code that draws and needs no driver."""

from hal.wiring import Driver


def panel_format(driver: Driver) -> tuple[tuple[int, int], str]:
    """The size and Pillow mode of the panel's frames."""
    return ((256, 64), "L") if driver == "ssd1322" else ((128, 64), "1")
