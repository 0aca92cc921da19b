"""The 240 x 240 ST7789 LCD of Waveshare's Pico-LCD-1.3."""

from __future__ import annotations

import time

from busdisplay import BusDisplay

from snail.hardware.lcd import Lcd
from snail.hardware.spi import spi_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

# Each command is followed by its number of arguments, plus 0x80 if a delay in ms comes after them.
# The values are those of Waveshare's example for this board.
_SET_UP = (
    b"\x01\x80\x96"  # a software reset, and the 120 ms or more that it needs
    b"\x36\x01\x70"  # upright with the stick on the left
    b"\x3a\x01\x05"  # 16 bits a pixel
    b"\xb2\x05\x0c\x0c\x00\x33\x33\xc6\x01\x0f"  # porches, and 60 frames a second
    b"\xb7\x01\x35\xbb\x01\x19\xc0\x01\x2c\xc2\x01\x01"  # voltages
    b"\xc3\x01\x12\xc4\x01\x20\xd0\x02\xa4\xa1"
    b"\xe0\x0e\xd0\x04\x0d\x11\x13\x2b\x3f\x54\x4c\x18\x0d\x0b\x1f\x23"  # gamma
    b"\xe1\x0e\xd0\x04\x0c\x11\x13\x2c\x3f\x44\x51\x2f\x1f\x1f\x20\x23"
    b"\x21\x00\x11\x00\x29\x00"  # inversion on, out of sleep, display on
)


def start(wiring: Wiring) -> Panel:
    backlight = wiring.optional_pin("backlight")
    bus = spi_bus(wiring)
    time.sleep(0.005)  # the controller takes no command this soon after a reset
    display = BusDisplay(
        bus, _SET_UP, width=240, height=240, backlight_pin=backlight, auto_refresh=False
    )
    return Lcd(display, orders=(0x70, 0x00, 0xC0), spare_rows=80)
