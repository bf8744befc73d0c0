"""The OLED panel over SPI: luma.oled's set-up and transport, with faster drawing."""

from hal.oled.display import OledDisplay

__all__ = ["OledDisplay"]
