"""How the mock's panel looks to the eye."""

from hal.mock import MockDisplay
from hal.wiring import DisplaySettings

_FULL_CONTRAST = DisplaySettings().contrast
# An OLED at contrast 0 is dim, not dark.
_LEAST_BRIGHTNESS = 0.3


def panel_state(display: MockDisplay) -> tuple[int, bool, int]:
    """Cheap to poll, and different whenever the picture may be."""
    return display.frames_shown, display.on, display.contrast


def panel_brightness(display: MockDisplay) -> float:
    share = min(1, display.contrast / _FULL_CONTRAST)
    return _LEAST_BRIGHTNESS + (1 - _LEAST_BRIGHTNESS) * share
