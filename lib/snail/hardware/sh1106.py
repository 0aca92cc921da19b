"""The SH1106, which is in most 1.3-inch OLEDs. It takes its pixels one page of 8 rows at a time."""

from __future__ import annotations

import struct

from micropython import const

from snail.hardware.oled import Oled
from snail.hardware.spi import spi_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel, Spans
    from snail.hardware.wiring import Wiring

_MARGIN = const(2)  # the glass shows the middle 128 of the controller's 132 columns
_COLUMN_LOW = const(0x00)
_COLUMN_HIGH = const(0x10)
_PAGE = const(0xB0)

# The values are those that CircuitPython sends to the MacroPad's SH1106.
_SET_UP = (
    b"\xae"  # display off
    b"\xd5\x80"  # the clock
    b"\xa8\x3f\xd3\x00\x40"  # 64 rows, with no offset, from the first line of RAM
    b"\xad\x8b\x33"  # the charge pump on, at 9 V
    b"\xa1\xc8\xda\x12"  # column order, row order, and how the rows are bonded
    b"\xd9\x1f\xdb\x20"  # precharge time and deselect level
    b"\xa6\xa4\xaf"  # not inverted, showing the RAM, display on
)


def start(wiring: Wiring, bus: str) -> Panel:
    if bus == "i2c":
        from snail.hardware.i2c import I2cBus  # not loaded for SPI

        panel = Sh1106(I2cBus(wiring))
    else:
        panel = Sh1106(spi_bus(wiring))
    panel.send_commands(_SET_UP)
    return panel


class Sh1106(Oled):
    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        for band in spans:
            left, right = spans[band]
            column = _MARGIN + left
            # A band's bytes belong to its two pages in turn. CircuitPython cannot slice with a
            # step, but `struct` can take a byte (B) and skip a byte (x).
            every_other = "Bx" * (right - left - 1) + "B"
            for page in 0, 1:
                pixels = bytes(struct.unpack_from(every_other, bands[band], 2 * left + page))
                self.send(_PAGE | 2 * band + page, b"")
                self.send(_COLUMN_LOW | column & 15, b"")
                self.send(_COLUMN_HIGH | column >> 4, pixels)

    def sleep(self, asleep: bool) -> None:
        self.send(0xAE if asleep else 0xAF, b"")  # this stops the charge pump too
