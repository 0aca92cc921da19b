"""Colour LCDs with an ST7735 or ST7789. displayio brings one up, and the pixels are sent from here.

A band runs column by column. So the controller is set to a quarter turn, in which one of its rows
is one of our columns from the bottom up, and each word of a band becomes 16 pixels in a row.
"""

from __future__ import annotations

import struct
from array import array
from binascii import crc32

import board
from micropython import const

from snail.hardware import HardwareError
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

_OFF = const(0x28)
_ON = const(0x29)
_SET_COLUMNS = const(0x2A)
_SET_ROWS = const(0x2B)
_PIXELS = const(0x2C)
_SET_ORDER = const(0x36)
_ROWS_BACKWARDS = const(0x80)  # two bits of an order
_AXES_SWAPPED = const(0x20)
_STRIPES = const(6)

# Ink and paper, in 5 bits of red, 6 of green and 5 of blue.
_COLOURS = (
    (0xFFFF, 0x0000),
    (0xFD80, 0x1860),
    (0x47EC, 0x00C1),
    (0xFFFF, 0x09B2),
    (0x2103, 0xFF9A),
    (0x09C1, 0xAE49),
)
_FIRST_WITH_DARK_INK = const(4)


def start(wiring: Wiring) -> Panel:
    """For a board's own display. Its profile gives the orders, in hexadecimal."""
    display = getattr(board, "DISPLAY", None)
    if not (hasattr(display, "root_group") and "lcd_orders" in wiring.values):
        raise HardwareError("This board's own LCD is not there. Reset it, or set SNAIL_PANEL")
    orders = [int(order, 16) for order in wiring.values["lcd_orders"].split(",")]
    return Lcd(display, orders, int(wiring.values["lcd_spare_rows"]))


class Lcd(Panel):
    colours = "white", "amber", "green", "blue", "paper", "olive"

    def __init__(self, display: Any, orders: Sequence[int], spare_rows: int) -> None:
        """`orders` are three values for the controller's memory access control.

        The first is displayio's own, the second is our quarter turn, and the third is that upside
        down. `spare_rows` is how many rows the controller's RAM has beyond the glass.
        """
        display.auto_refresh = False
        display.root_group = None
        self._display, self._orders, self._spare_rows = display, orders, spare_rows
        self._send = display.bus.send
        self.width, self.height = display.width, display.height
        self._sent = [array("I", [0] * (_STRIPES + 1)) for _ in range(0, self.height, 16)]
        """For each band on the glass, a checksum of each stripe, and last of the whole band."""
        self._all_is_stale = True
        self._stripe = (self.width + _STRIPES - 1) // _STRIPES
        """How many columns are compared, converted and sent at a time."""
        self._pixels = bytearray(32 * self._stripe)
        self._bounds = bytearray(4)
        self._known: dict[int, bytes] = {}
        """Converted columns, at 64 bytes each. A game shows the same few again and again."""
        self._most_known = 96 if self.width > 160 else 12  # a PyBadge has no RAM to spare
        self._brightness = 1.0
        try:
            display.brightness = 1.0
            self.dimmable = True
        except (AttributeError, RuntimeError):  # the backlight is not wired
            pass
        self._pair = -1
        self.use_colours(0)
        self.turn(False)

    def use_colours(self, pair: int) -> bool:
        if pair != self._pair:
            self._pair, self._all_is_stale = pair, True
            self._known.clear()
            ink, paper = _COLOURS[pair]
            self._fours = [
                struct.pack(">4H", *[ink if bits & bit else paper for bit in (8, 4, 2, 1)])
                for bits in range(16)
            ]
            """The pixels for each value of four bits."""
        return pair < _FIRST_WITH_DARK_INK

    def turn(self, turned: bool) -> None:
        self._all_is_stale |= turned != self.turned
        self.turned = turned
        order = self._orders[2 if turned else 1]
        self._send(_SET_ORDER, bytes((order,)))
        # When RAM's rows count backwards, the spare ones come first.
        skipped = self._spare_rows if order & _ROWS_BACKWARDS else 0
        self._first_column, self._first_row = (
            (skipped, 0) if order & _AXES_SWAPPED else (0, skipped)
        )

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        """The screen is sent in upright stripes, so that equal bands are converted only once."""
        changed = [number for number in spans if self._is_new(bands[number], number, _STRIPES)]
        width = self._stripe
        for stripe in range(_STRIPES):
            start = stripe * width
            converted = None
            for number in changed:
                left, right = spans[number]
                left = left if left > start else start
                right = right if right < start + width else start + width
                if left >= right:
                    continue
                piece = memoryview(bands[number])[2 * start : 2 * (start + width)]
                if not self._is_new(piece, number, stripe):
                    continue
                if right - left < width:
                    piece = piece[2 * (left - start) : 2 * (right - start)]
                if piece != converted:
                    self._convert(piece)
                    converted = piece
                self._select(_SET_COLUMNS, self._first_column + self.height - 16 - 16 * number, 16)
                self._select(_SET_ROWS, self._first_row + left, right - left)
                self._send(_PIXELS, self._pixels)
        self._all_is_stale = False
        if not in_play:
            self._known.clear()

    def _is_new(self, words: bytearray | memoryview, band: int, place: int) -> bool:
        """Whether these differ from what was last sent there. A copy of that would take 7 KB."""
        sent, checksum = self._sent[band], crc32(words)
        before, sent[place] = sent[place], checksum
        return self._all_is_stale or checksum != before

    def _convert(self, piece: memoryview) -> None:
        """Fill `_pixels`. An emptied bytearray keeps its room, so this makes no garbage."""
        self._pixels[:] = b""
        add, known = self._pixels.extend, self._known.get
        for word in piece.cast("H"):
            add(known(word) or self._column(word))

    def _column(self, word: int) -> bytes:
        if len(self._known) >= self._most_known:
            self._known.clear()
        four = self._fours
        self._known[word] = pixels = b"".join(
            (four[word >> 12], four[word >> 8 & 15], four[word >> 4 & 15], four[word & 15])
        )
        return pixels

    def _select(self, command: int, first: int, count: int) -> None:
        struct.pack_into(">HH", self._bounds, 0, first, first + count - 1)
        self._send(command, self._bounds)

    def dim(self, level: int) -> None:
        self._brightness = (0.05, 0.2, 0.45, 0.75, 1.0)[level - 1]
        self._light(self._brightness)

    def _light(self, brightness: float) -> None:
        if self.dimmable:
            self._display.brightness = brightness

    def sleep(self, asleep: bool) -> None:
        self._light(0 if asleep else self._brightness)
        self._send(_OFF if asleep else _ON, b"")

    def close(self) -> None:
        self._send(_SET_ORDER, bytes((self._orders[0],)))
        self._send(_ON, b"")
        self._light(1.0)
