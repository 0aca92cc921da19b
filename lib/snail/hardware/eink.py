"""SSD16xx e-ink panels: differential refreshes that never keep the loop waiting.

The panel lies on its side. The RAM's Y is our x, and its X runs up the screen, so the highest bit
of a byte is its lowest pixel, as in a band. A band is thus a window two bytes wide.
"""

from __future__ import annotations

from micropython import const

from snail.hardware import HardwareError
from snail.hardware.epd import STUCK, Link
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

_PANELS = {
    "eink29": ("SSD1680", 296, 128),
    "eink213": ("SSD1680", 250, 122),
    "eink154": ("SSD1681", 200, 200),
    "eink42": ("SSD1683", 300, 400),
}
_NEW = const(0x24)
_PREVIOUS = const(0x26)
_CLEAN_EVERY = const(40)  # differential refreshes
_POWER_OFF_AFTER = const(2000)
_STUCK_AFTER = const(6000)  # a full refresh takes 2 s, and longer in the cold


class Eink(Panel):
    lit = False

    def __init__(self, wiring: Wiring, name: str) -> None:
        self._chip, self.width, self.height = _PANELS[name]
        offsets = ("0", "8", "16") if self._chip == "SSD1680" else ("0",)
        self._offset = int(wiring.choice("eink_offset", offsets)) >> 3
        self._link = Link(wiring, self._chip, self.height, self.width)
        self._top_row = int.from_bytes(b"\1\0" * self.width, "little")
        self._white = self._top_row * 0xFFFF
        self._bands: list[int] = []
        self._owed: Spans = {}
        """What the RAMs need again once the refresh has ended."""
        self._ghosts = -1
        """Differential refreshes since the last full one; -1 before the first."""
        self._working = self._powered = False
        self._since = 0

    def ready(self, now: int) -> bool:
        if self._working:
            if self._link.busy.value:
                if self._since < 0:
                    self._since = now
                if now - self._since > _STUCK_AFTER:
                    raise HardwareError(STUCK)
                return False
            self._working = False
            self._since = now
            # Some panels swap their RAMs at a differential refresh, so both are written.
            self._write(self._owed, (_PREVIOUS, _NEW))
            self._owed = {}
        elif self._powered and now - self._since > _POWER_OFF_AFTER:
            self._activate(0x83)
            return False
        return True

    def show(self, bands: list[int], spans: Spans, clean: bool, in_play: bool) -> None:
        self._bands = bands
        if self._ghosts < 0:
            self._link.send(0x18, b"\x80")  # the built-in temperature sensor picks the waveform
        full = clean or self._ghosts < 0 or self._ghosts >= _CLEAN_EVERY and not in_play
        self._ghosts = 0 if full else self._ghosts + 1
        self._write(spans, (_NEW,))
        self._owed = spans
        if self._chip == "SSD1683":  # a full refresh must bypass the previous frame
            self._link.send(0x21, b"\x40\0" if full else b"\0\0")
        self._activate(0xF7 if full else 0xFC)

    def sleep(self, asleep: bool) -> None:
        if asleep:
            self.close()
            self._link.send(0x10, b"\1")
        else:
            self._link.wake()
            self._link.send(0x18, b"\x80")
            # Not every controller keeps its RAM through deep sleep.
            self._write(dict.fromkeys(range(len(self._bands)), (0, self.width)), (_PREVIOUS, _NEW))

    def close(self) -> None:
        """A driver left on fades the picture and, in time, harms the panel."""
        if self._powered:
            self._link.wait()
            self._activate(0x83)
            self._link.wait()

    def _activate(self, steps: int) -> None:
        self._link.send(0x22, bytes((steps,)))
        self._link.send(0x20)
        self._powered = not steps & 2
        self._working = True
        self._since = -1  # until `ready` next tells the time

    def _write(self, spans: Spans, rams: tuple[int, ...]) -> None:
        if not spans:
            return
        send = self._link.send
        turned = self.turned
        width = self.width
        send(0x11, b"\1" if turned else b"\2")  # which of X and Y counts up; the other counts down
        size = (self.height + 7) >> 3
        for low in range(0, size, 2):
            low = min(low, size - 2)
            top = 8 * low if turned else self.height - 16 - 8 * low
            touched = [spans[band] for band in (top >> 4, (top + 15) >> 4) if band in spans]
            if not touched:
                continue
            left = min(touched[0][0], touched[-1][0])
            right = max(touched[0][1], touched[-1][1])
            bits = rows_from(self._bands, top, self._top_row) ^ self._white
            low += self._offset
            if turned:
                bits = mirror_bytes(bits, self._top_row)
                xs, first, last = bytes((low, low + 1)), width - 1 - left, width - right
            else:
                xs, first, last = bytes((low + 1, low)), left, right - 1
            ys = (last << 16 | first).to_bytes(4, "little")
            data = memoryview(bits.to_bytes(2 * width, "little"))[2 * left : 2 * right]
            send(0x44, xs)
            send(0x45, ys)
            for ram in rams:
                send(0x4E, xs[:1])
                send(0x4F, ys[:2])
                send(ram, data)


def rows_from(bands: list[int], top: int, top_row: int) -> int:
    """The 16 rows from `top` on as one band; rows outside the frame are blank."""
    band, down = top >> 4, top & 15
    if not down:
        return bands[band]
    upper_rows = top_row * ((1 << down) - 1)
    upper = bands[band] if band >= 0 else 0
    lower = bands[band + 1] if band + 1 < len(bands) else 0
    return (upper ^ upper & upper_rows) >> down | (lower & upper_rows) << (16 - down)


def mirror_bytes(bits: int, top_row: int) -> int:
    """Reverse the bits within every byte: the controller can count bytes backwards, not bits."""
    for distance, pattern in (1, 0x5555), (2, 0x3333), (4, 0x0F0F):
        mask = top_row * pattern
        bits = (bits & mask) << distance | bits >> distance & mask
    return bits
