"""The OLED panel over SPI: luma.oled's set-up and transport, with faster drawing."""
