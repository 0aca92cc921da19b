"""The SSD1306 OLED. Adafruit's driver brings it up, and changed bands go straight to its RAM."""

from __future__ import annotations

from micropython import const

from snail.hardware.oled import Oled
from snail.hardware.spi import spi_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel, Spans
    from snail.hardware.wiring import Wiring

_SET_COLUMNS = const(0x21)
_SET_PAGES = const(0x22)  # a page is 8 rows, so a band is two
_VERTICAL_ADDRESSING = b"\x20\x01"  # column after column, which is a band's own order
_HORIZONTAL_ADDRESSING = b"\x20\x00"  # which displayio expects
_OFF = b"\xae\x8d\x10"  # the display, then its charge pump
_ON = b"\x8d\x14\xaf"


def start(wiring: Wiring, bus: str) -> Panel:
    # These are imported here so that they can be unloaded afterwards, or never loaded.
    import adafruit_displayio_ssd1306 as driver

    display_bus: object
    if bus == "i2c":
        from i2cdisplaybus import I2CDisplayBus

        from snail.hardware.i2c import I2cBus

        i2c = I2cBus(wiring)
        panel, display_bus = Ssd1306(i2c), I2CDisplayBus(i2c.i2c, device_address=i2c.address)
    else:
        spi = spi_bus(wiring)
        panel, display_bus = Ssd1306(spi), spi
    # With no root group, displayio spends no time on a console that is not shown.
    driver.SSD1306(display_bus, width=128, height=64, auto_refresh=False).root_group = None
    panel.send_commands(_VERTICAL_ADDRESSING)
    return panel


class Ssd1306(Oled):
    _left = _right = 0
    """The columns that the controller's window is set to."""

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        send = self.send
        for band in spans:
            left, right = spans[band]
            if left != self._left or right != self._right:
                self._left, self._right = left, right
                send(_SET_COLUMNS, b"")
                send(left, b"")
                send(right - 1, b"")
            send(_SET_PAGES, b"")
            send(2 * band, b"")
            if right - left == 128:
                send(2 * band + 1, bands[band])
            else:
                send(2 * band + 1, memoryview(bands[band])[2 * left : 2 * right])

    def sleep(self, asleep: bool) -> None:
        self.send_commands(_OFF if asleep else _ON)

    def close(self) -> None:
        self.send_commands(_HORIZONTAL_ADDRESSING + _ON)
