"""The Badger 2040's UC8151 e-ink controller.

Every value is one that Pimoroni's driver for this glass sends. The waveforms are its "turbo" and
"medium", under the licence in uc8151.txt. They redraw every pixel whatever it was before, so a
partial refresh is limited to a window around what changed.
"""

from __future__ import annotations

import struct
import time

from micropython import const

from snail.hardware.eink import Eink
from snail.hardware.strips import strip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.hardware.panel import Panel, Spans
    from snail.hardware.wiring import Wiring

_POWER_OFF = const(0x02)
_POWER_ON = const(0x04)
_REFRESH = const(0x12)
_PIXELS = const(0x13)
_FIRST_TABLE = const(0x20)
_WINDOW = const(0x90)
_USE_WINDOW = const(0x91)
_USE_WHOLE_PANEL = const(0x92)

# A waveform has three groups: away from the new colour, a shake, and towards it. Each group is the
# lengths of four phases in frames of 10 ms, and how often they are played.
_TURBO = b"\x01\x01\x02\0\1", b"\x02\x02\0\0\2", b"\x02\x02\x03\0\2"
_MEDIUM = b"\x16\x16\x0d\0\1", b"\x23\x23\0\0\2", b"\x16\x16\x0d\0\1"
# The voltages in each group, two bits for each phase.
_AT_REST, _TO_WHITE, _TO_BLACK = b"\0\0\0", b"\x54\x60\xa8", b"\xa8\x60\x54"
# The tables are for the common electrode, then white to white, black to white, white to black
# and black to black.
_TABLES = _AT_REST, _TO_WHITE, _TO_WHITE, _TO_BLACK, _TO_BLACK


def start(wiring: Wiring) -> Panel:
    panel = Uc8151(wiring, 296, 128)
    panel.take_bus()
    panel.restart()
    return panel


class Uc8151(Eink):
    busy_level = False
    deep_sleep = 0x07, b"\xa5"
    full_ms = 2540
    partial_ms = 260
    gates_run_leftwards = False
    set_up: Sequence[tuple[int, bytes]] = (
        (0x00, b"\xb7"),  # 128 x 296, black and white, with the waveforms that we send
        (0x01, b"\x03\x00\x2b\x2b\x2b"),  # internal supplies, at 11 V
        (0x06, b"\x17\x17\x17"),  # the booster's soft start
        (0x03, b"\x00"),  # one frame to power off
        (0x41, b"\x00"),  # the internal thermometer
        (0x60, b"\x22"),  # the gap between gate and source
        (0x50, b"\x4c"),  # 1 is black
        (0x30, b"\x3a"),  # 100 frames a second
    )

    def write(self, spans: Spans, as_shown: bool) -> None:
        self.write_to((_PIXELS,), spans, False)

    def write_to(self, rams: Sequence[int], spans: Spans, inverted: bool) -> None:
        upright = not self.bands_turned
        left_first = upright != self.gates_run_leftwards
        self.send(_USE_WINDOW)
        for band, (left, right) in spans.items():
            top = 16 * band
            left, right = self._two_or_more(left, right)
            self._set_window(left, top, right, top + 16)
            pixels = strip(
                self.bands,
                top,
                left,
                right,
                top_first=upright,
                left_first=left_first,
                inverted=inverted,
            )
            for ram in rams:
                self.send(ram, pixels)

    def refresh(self, spans: Spans, full: bool) -> None:
        groups = _MEDIUM if full else _TURBO
        for number, voltages in enumerate(_TABLES):
            table = b"".join([voltages[at : at + 1] + groups[at] for at in range(3)])
            self.send(_FIRST_TABLE + number, table + bytes((42 if number else 44) - len(table)))
        self.play(spans, full)

    def play(self, spans: Spans, full: bool) -> None:
        """Start the waveform that is set up."""
        if not self.powered:
            self._begin(_POWER_ON)
            self.wait(100)
            self.powered = True
        if full:
            self.send(_USE_WHOLE_PANEL)
        else:
            left = min([left for left, _ in spans.values()])
            right = max([right for _, right in spans.values()])
            left, right = self._two_or_more(left, right)
            self._set_window(left, 16 * min(spans), right, 16 * max(spans) + 16)
        self._begin(_REFRESH)

    def power_off(self) -> None:
        self._begin(_POWER_OFF)

    def _two_or_more(self, left: int, right: int) -> tuple[int, int]:
        """The datasheet allows no window of a single column."""
        left = min(left, self.width - 2)
        return left, max(right, left + 2)

    def _set_window(self, left: int, top: int, right: int, bottom: int) -> None:
        """The controller's sources are the screen's rows, and its gates are the columns."""
        if self.bands_turned != self.gates_run_leftwards:
            left, right = self.width - right, self.width - left
        if self.bands_turned:
            top, bottom = self.height - bottom, self.height - top
        self.send(_WINDOW, struct.pack(">BBHHB", top, bottom - 1, left, right - 1, 1))

    def _begin(self, command: int) -> None:
        self.send(command)
        time.sleep(0.001)  # BUSY takes a moment to fall
