"""The SSD1306 OLED: Adafruit's driver brings it up, and changed bands go straight to its RAM."""

from __future__ import annotations

import busio
from adafruit_displayio_ssd1306 import SSD1306
from fourwire import FourWire

from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring


class Oled(Panel):
    width = 128
    height = 64
    dimmable = True

    def __init__(self, wiring: Wiring) -> None:
        pin = wiring.pin
        spi = busio.SPI(pin("sck"), pin("mosi"))
        bus = FourWire(
            spi, command=pin("dc"), chip_select=pin("cs"), reset=pin("reset"), baudrate=8_000_000
        )
        # With no root group, displayio spends no time on a console that is not shown.
        SSD1306(bus, width=128, height=64, auto_refresh=False).root_group = None
        self._send = bus.send
        self._span = (0, 0)
        self._commands(b"\x20\x01")  # vertical addressing: a band's own byte order

    def _commands(self, commands: bytes) -> None:
        # The controller takes a command's arguments as commands too.
        for command in commands:
            self._send(command, b"")

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        send = self._send
        for band in spans:
            left, right = span = spans[band]
            if span != self._span:
                self._span = span
                send(0x21, b"")
                send(left, b"")
                send(right - 1, b"")
            send(0x22, b"")
            send(2 * band, b"")
            data = memoryview(bands[band])
            send(2 * band + 1, data[2 * left : 2 * right])

    def turn(self, turned: bool) -> None:
        self._commands(b"\xa0\xc0" if turned else b"\xa1\xc8")

    def dim(self, level: int) -> None:
        self._commands(bytes((0x81, (1, 40, 110, 190, 255)[level - 1])))

    def sleep(self, asleep: bool) -> None:
        self._commands(b"\xae\x8d\x10" if asleep else b"\x8d\x14\xaf")

    def close(self) -> None:
        self._commands(b"\x20\x00")
        self.sleep(False)
