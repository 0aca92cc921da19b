"""The Badger 2040's UC8151 e-ink controller, with waveforms short enough to play on.

Voltages and timings are those of the board's definition in CircuitPython. A RAM row is a column of
the screen, so a band is a window two bytes wide, written from its end.
"""

from __future__ import annotations

import struct
import time

from micropython import const

from snail.hardware.eink import Eink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

# A waveform is groups of: four 2-bit levels (1 pushes to black, 2 to white), the four phases'
# lengths in frames of 10 ms, and a count. Below are the groups less their levels.
_FAST = (b"\x18\0\0\0\1",)  # one push of 240 ms
_CLEAN = b"\x28\0\0\0\1", b"\x0f\x0f\0\0\2", b"\x28\0\0\0\1"  # away, a shake, and back: 1.4 s
_REST = b"\0\0\0"
# The levels for VCOM, then white to white, black to white, white to black and black to black.
# A pixel that stays as it is gets as much of one push as of the other, or none.
_FAST_LEVELS = _REST, _REST, b"\x80", b"\x40", _REST
_CLEAN_LEVELS = _REST, b"\x40\x90\x80", b"\x40\x90\x80", b"\x80\x60\x40", b"\x80\x60\x40"

# The panel setting: 128 x 296, black and white, our waveforms, and the two scan directions.
_UPRIGHT = const(0xBB)
_TURNED = const(0xB7)


class Uc8151(Eink):
    NEW = 0x13
    PREVIOUS = 0x10
    BUSY = False
    DEEP_SLEEP = 0x07, b"\xa5"

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring, 296, 128)
        self.set_up = [
            (0x00, bytes((_UPRIGHT,))),
            (0x01, b"\3\0\x2b\x2b\x2b"),  # internal supplies, 11 V
            (0x06, b"\x17\x17\x17"),  # the booster's soft start
            (0x30, b"\x3a"),  # 100 frames a second
            (0x50, b"\xcc"),  # 1 is black; the border floats, or each refresh would push it
            (0x60, b"\x22"),  # the gap between gate and source
        ]
        self.restart()

    def turn(self, turned: bool) -> None:
        if turned != self.turned:
            self.turned = turned
            self.ghosts = -1  # the previous frame in RAM is now the wrong way up

    def write(self, spans: Spans, rams: tuple[int, ...]) -> None:
        send = self.send
        send(0x91)
        for band in spans:
            left, right = spans[band]
            source, first, end = 112 - 16 * band, 296 - right, 296 - left
            send(0x90, struct.pack(">BBHHB", source, source + 15, first, end - 1, 1))
            bits = int.from_bytes(self.bands[band], "little")
            data = memoryview(bits.to_bytes(592, "big"))[2 * first : 2 * end]
            for ram in rams:
                send(ram, data)
        send(0x92)

    def refresh(self, full: bool) -> None:
        self.send(0x00, bytes((_TURNED if self.shown_turned else _UPRIGHT,)))
        groups = _CLEAN if full else _FAST
        for number, levels in enumerate(_CLEAN_LEVELS if full else _FAST_LEVELS):
            table = b"".join([levels[at : at + 1] + group for at, group in enumerate(groups)])
            self.send(0x20 + number, table + bytes((42 if number else 44) - len(table)))
        if not self.powered:
            self._start(0x04)
            self.wait()  # the booster's few hundredths of a second
            self.powered = True
        self._start(0x12)

    def power_off(self) -> None:
        self._start(0x02)

    def _start(self, command: int) -> None:
        self.send(command)
        time.sleep(0.001)  # BUSY takes a moment to fall
