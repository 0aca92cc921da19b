"""The Badger 2350's SSD1680 e-ink, driven as Pimoroni and CircuitPython drive it.

Neither has a partial refresh for this glass. So every change redraws the whole screen, with the
quickest of their four speeds, and a cleaning refresh takes Pimoroni's usual one.
"""

from __future__ import annotations

from snail.hardware.ssd16xx import Ssd16xx

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel, Spans
    from snail.hardware.wiring import Wiring

# The waveform is under the licence in badger2350.txt. These are the voltages in its three groups
# of phases: for white, two greys, black and the common electrode.
_VOLTAGES = b"\x40\x68\0", b"\xa0\x65\0", b"\xa8\x65\x40", b"\xaa\x65\x50", b"\0\0\0"
_LENGTHS = b"\x02\0\0\x05\x0a\0", b"\x19\x19\0\x02\0\0", b"\x05\x0a\0\0\0\0"
_FRAME_RATES = b"\x44\x42\x22\x22\x23\x32\0\0\0"


def start(wiring: Wiring) -> Panel:
    panel = Badger2350(wiring, "SSD1680", 264, 176)
    panel.take_bus()
    panel.restart()
    return panel


class Badger2350(Ssd16xx):
    full_ms = 1700
    partial_ms = 850
    mounted_turned = True
    ink_is_zero = False
    set_up = (
        (0x12, b""),  # a software reset
        (0x01, b"\x07\x01\x00"),  # 264 gates
        (0x3C, b"\x03"),  # the border
        (0x3F, b"\x22"),  # how the waveform ends
        (0x03, b"\x17"),  # the voltages of the gates, the sources and the common electrode
        (0x04, b"\x41\xae\x32"),
        (0x2C, b"\x28"),
    )

    def write(self, spans: Spans, as_shown: bool) -> None:
        super().write(spans, True)  # where the two RAMs differ, this waveform makes grey

    def refresh(self, spans: Spans, full: bool) -> None:
        repeats = b"\1" if full else b"\0"
        voltages = b"".join([table + bytes(9) for table in _VOLTAGES])
        lengths = b"".join([group + repeats for group in _LENGTHS]) + bytes(7 * 9)
        self.send(0x32, voltages + lengths + _FRAME_RATES)
        self.activate(b"\xc7")  # power on, play the waveform that is loaded, and power off
