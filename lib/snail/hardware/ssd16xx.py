"""SSD1680, SSD1681 and SSD1683 e-ink controllers.

The panel lies on its side. The RAM's Y is our x, and its X runs up the screen, so the highest bit
of a byte is its lowest pixel, as in a band. A band is thus a window two bytes wide.
"""

from __future__ import annotations

from snail.hardware.eink import Eink
from snail.hardware.epd import bring_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring


class Ssd16xx(Eink):
    NEW = 0x24
    PREVIOUS = 0x26
    BUSY = True
    DEEP_SLEEP = 0x10, b"\1"

    def __init__(self, wiring: Wiring, chip: str, width: int, height: int) -> None:
        # The SSD1680 has more sources than its panels, which are not all bonded to the first.
        offsets = ("0", "8", "16") if chip == "SSD1680" else ("0",)
        self._offset = int(wiring.choice("eink_offset", offsets)) >> 3
        super().__init__(wiring, width, height)
        self._chip = chip
        self._top_row = int.from_bytes(b"\1\0" * width, "little")
        self._white = self._top_row * 0xFFFF
        self.set_up = bring_up(self, chip)
        self.set_up.append((0x18, b"\x80"))  # the built-in temperature sensor picks the waveform
        self.send(*self.set_up[-1])

    def refresh(self, full: bool) -> None:
        if self._chip == "SSD1683":  # a full refresh must bypass the previous frame
            self.send(0x21, b"\x40\0" if full else b"\0\0")
        self.send(0x22, b"\xf7" if full else b"\xfc")
        self.send(0x20)
        self.powered = not full

    def power_off(self) -> None:
        self.send(0x22, b"\x83")
        self.send(0x20)

    def write(self, spans: Spans, rams: tuple[int, ...]) -> None:
        send = self.send
        turned = self.shown_turned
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
            bits = rows_from(self.bands, top, self._top_row) ^ self._white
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


def rows_from(bands: list[bytearray], top: int, top_row: int) -> int:
    """The 16 rows from `top` on as one band; rows outside the frame are blank."""
    band, down = top >> 4, top & 15
    if not down:
        return int.from_bytes(bands[band], "little")
    upper_rows = top_row * ((1 << down) - 1)
    upper = int.from_bytes(bands[band], "little") if band >= 0 else 0
    lower = int.from_bytes(bands[band + 1], "little") if band + 1 < len(bands) else 0
    return (upper ^ upper & upper_rows) >> down | (lower & upper_rows) << (16 - down)


def mirror_bytes(bits: int, top_row: int) -> int:
    """Reverse the bits within every byte: the controller can count bytes backwards, not bits."""
    for distance, pattern in (1, 0x5555), (2, 0x3333), (4, 0x0F0F):
        mask = top_row * pattern
        bits = (bits & mask) << distance | bits >> distance & mask
    return bits
