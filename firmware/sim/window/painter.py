"""Draws the machine in the window, repainting only what has changed."""

from functools import cache

import pygame
from PIL import Image

from firmware.sim.panel import panel_brightness, panel_state
from firmware.sim.window.button_art import draw_button
from firmware.sim.window.cabinet_art import ROOM, draw_cabinet
from firmware.sim.window.geometry import Geometry, Point
from hal.board import Button
from hal.mock import MockMachine

_OLED_WHITE = (232, 246, 255)


class WindowPainter:
    """The cabinet as large as the surface allows. A new size or footer needs a new painter."""

    def __init__(self, surface: pygame.Surface, machine: MockMachine, footer: str) -> None:
        self._surface = surface
        self._machine = machine
        self._geometry = Geometry.fitting(machine.display.size, surface.get_size())
        self._cabinet = draw_cabinet(self._geometry, footer)
        self._frame = pygame.Rect((0, 0), self._geometry.size)
        self._frame.center = surface.get_rect().center
        self._sprite = cache(self._draw_sprite)
        self._panel_shown: object = None
        self._buttons_shown: dict[Button, tuple[bool, bool]] = {}
        surface.fill(ROOM)
        surface.blit(to_surface(self._cabinet), self._frame)

    def button_at(self, position: tuple[int, int]) -> Button | None:
        return self._geometry.button_at((position[0] - self._frame.x, position[1] - self._frame.y))

    def paint(self, pressed: frozenset[Button]) -> list[pygame.Rect]:
        """Returns the areas that changed."""
        changed = []
        if (state := panel_state(self._machine.display)) != self._panel_shown:
            self._panel_shown = state
            changed.append(self._blit(self._panel(), self._geometry.panel[:2]))
        for button in Button:
            look = (button in self._machine.lamps.lit, button in pressed)
            if look != self._buttons_shown.get(button):
                self._buttons_shown[button] = look
                changed.append(
                    self._blit(self._sprite(button, *look), self._geometry.bay(button)[:2])
                )
        return changed

    def _blit(self, picture: pygame.Surface, corner: Point) -> pygame.Rect:
        return self._surface.blit(picture, self._frame.move(self._geometry.pixel(corner)).topleft)

    def _panel(self) -> pygame.Surface:
        light = self._machine.display.picture()
        brightness = panel_brightness(self._machine.display)
        panel = to_surface(light.convert("RGB"))
        tint = pygame.Color(*(round(channel * brightness) for channel in _OLED_WHITE))
        panel.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
        return pygame.transform.scale_by(panel.convert(self._surface), self._geometry.scale)

    def _draw_sprite(self, button: Button, lit: bool, pressed: bool) -> pygame.Surface:
        geometry = self._geometry
        return to_surface(draw_button(self._cabinet, geometry, button, lit=lit, pressed=pressed))


def to_surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
