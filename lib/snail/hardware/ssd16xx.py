"""The SSD1680, SSD1681 and SSD1683 e-ink controllers.

The panel lies on its side: the RAM's Y is our x, and its X runs up the screen. X always counts up,
because counting it down would also reverse the pixels within each byte.
"""

from __future__ import annotations

import struct

from micropython import const

from snail.hardware.eink import Eink
from snail.hardware.strips import strip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

_ENTRY_MODE = const(0x11)
_ACTIVATE = const(0x20)
_RAM_OPTIONS = const(0x21)
_SEQUENCE = const(0x22)
_NEW_RAM = const(0x24)
_OLD_RAM = const(0x26)
_X_WINDOW = const(0x44)
_Y_WINDOW = const(0x45)
_X_COUNTER = const(0x4E)
_Y_COUNTER = const(0x4F)

# What an activation does. The first two load their waveform from the panel's own memory.
_FULL = b"\xf7"
_PARTIAL = b"\xfc"  # it leaves the power on, which makes the next one quicker
_POWER_OFF = b"\x83"


class Ssd16xx(Eink):
    busy_level = True
    deep_sleep = 0x10, b"\x01"
    full_ms = 3000
    partial_ms = 500
    y_counts_down = True
    """The quicker way: a band read backwards is then already in the controller's order."""
    mounted_turned = False
    """Whether the board holds the glass upside down."""
    ink_is_zero = True

    def __init__(self, wiring: Wiring, chip: str, width: int, height: int) -> None:
        self._chip = chip
        # The SSD1680 has 176 sources. Most glass starts at S8, where this option puts the first
        # byte of RAM. Without it, the first byte is at S0.
        offset = wiring.eink_offset() if chip == "SSD1680" else 0
        self._sources = b"\x00\x80" if offset >= 0 else b"\x00\x00"
        self._first_byte = max(0, offset // 8)
        self._out_of_date: Spans = {}
        """Where the old picture in RAM is not the one that the last refresh shows."""
        super().__init__(wiring, width, height)

    def restart(self) -> None:
        super().restart()
        self.send(_ENTRY_MODE, b"\x01" if self.y_counts_down else b"\x03")

    def write(self, spans: Spans, as_shown: bool) -> None:
        turned = self.bands_turned != self.mounted_turned
        left_first = turned == self.y_counts_down
        row_bytes = (self.height + 7) >> 3
        masks: dict[int, int] = {}
        for x in range(0, row_bytes, 2):
            x = min(x, row_bytes - 2)
            top = 8 * x if turned else self.height - 16 - 8 * x
            # Unless the height is a multiple of 16, a strip lies across two bands.
            touched = [spans[band] for band in (top >> 4, (top + 15) >> 4) if band in spans]
            if not touched:
                continue
            left = min(touched[0][0], touched[-1][0])
            right = max(touched[0][1], touched[-1][1])
            pixels = strip(
                self.bands,
                top,
                left,
                right,
                top_first=turned,
                left_first=left_first,
                inverted=self.ink_is_zero,
                masks=masks,
            )
            low_y = self.width - right if turned else left
            high_y = low_y + right - left - 1
            first_y, last_y = (high_y, low_y) if self.y_counts_down else (low_y, high_y)
            xs = bytes((self._first_byte + x, self._first_byte + x + 1))
            ys = struct.pack("<HH", first_y, last_y)
            self.send(_X_WINDOW, xs)
            self.send(_Y_WINDOW, ys)
            for ram in (_OLD_RAM, _NEW_RAM) if as_shown else (_NEW_RAM,):
                self.send(_X_COUNTER, xs[:1])
                self.send(_Y_COUNTER, ys[:2])
                self.send(ram, pixels)
        self._out_of_date.clear()
        if not as_shown:
            self._out_of_date.update(spans)

    def refresh(self, spans: Spans, full: bool) -> None:
        if self._chip == "SSD1680":
            self.send(_RAM_OPTIONS, self._sources)
        elif self._chip == "SSD1683":  # its full refresh must ignore the old picture
            self.send(_RAM_OPTIONS, b"\x40\x00" if full else b"\x00\x00")
        self.activate(_FULL if full else self.prepare_partial())
        self.powered = not full

    def prepare_partial(self) -> bytes:
        """Do what this glass needs before a partial refresh, and give the sequence for one."""
        return _PARTIAL

    def refreshed(self) -> None:
        # Some panels swap their two RAMs at a partial refresh, so both are written.
        if self._out_of_date:
            self.write(self._out_of_date, as_shown=True)

    def power_off(self) -> None:
        self.activate(_POWER_OFF)

    def activate(self, sequence: bytes) -> None:
        self.send(_SEQUENCE, sequence)
        self.send(_ACTIVATE)
