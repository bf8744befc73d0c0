"""Keeps the panel showing the current view, whatever happens to it."""

import logging
import math

from firmware.draw.frame import draw_frame
from firmware.draw.layout import layout_for
from firmware.view import View
from hal.board import Display

log = logging.getLogger(__name__)

REFRESH_SECONDS = 30.0
"""Nothing can be read back over SPI, so a panel that lost its set-up is cured on a timer."""
RETRY_SECONDS = 1.0


class Panel:
    def __init__(self, display: Display, now: float) -> None:
        self._display = display
        self.layout = layout_for(display.size, display.mode)
        self.view: View | None = None
        self._contrast: int | None = None
        self._on = True
        self._refresh_at = now + REFRESH_SECONDS
        self._retry_at = -math.inf
        self.failing = False

    def show(self, view: View | None, contrast: int, now: float) -> None:
        """None switches the panel off."""
        if now < self._retry_at:
            return
        try:
            self._send(view, contrast, now)
        except OSError as error:
            if not self.failing:
                log.error("SPI write failed: %s", error)
            self.failing, self._retry_at = True, now + RETRY_SECONDS
        else:
            self.failing = False

    def _send(self, view: View | None, contrast: int, now: float) -> None:
        on = view is not None
        if view and view != self.view:
            self._display.show(draw_frame(view, self.layout))
            self.view = view
        if contrast != self._contrast:
            self._display.set_contrast(contrast)
            self._contrast = contrast
        if on != self._on:
            self._display.set_power(on)
            self._on = on
        if self.failing or (on and now >= self._refresh_at):
            self._display.refresh()
            self._refresh_at = now + REFRESH_SECONDS
