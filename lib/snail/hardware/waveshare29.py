"""The 2.9-inch SSD1680 glass of Waveshare (V2) and WeAct, which lacks a partial waveform."""

from __future__ import annotations

from snail.hardware.ssd16xx import Ssd16xx

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

# This waveform is Waveshare's, under the licence in waveshare29.txt. WeAct's driver has it too.
# First come the voltages in each of 12 groups of phases. Then come the groups' lengths.
_PARTIAL_WAVEFORM = b"".join(
    (
        b"\x00\x40" + bytes(10),  # black stays black
        b"\x80\x80" + bytes(10),  # black to white
        b"\x40\x40" + bytes(10),  # white to black
        b"\x00\x80" + bytes(10),  # white stays white
        bytes(12),  # the common electrode
        b"\x0a\0\0\0\0\0\x02",  # 10 frames, three times
        b"\x01\0\0\0\0\0\0" * 2 + bytes(7 * 9),  # two groups of one frame, and nine unused
        b"\x22" * 6 + bytes(3),  # the frame rate
    )
)


def start(wiring: Wiring) -> Panel:
    panel = Waveshare29(wiring, "SSD1680", 296, 128)
    panel.take_bus()
    panel.restart()
    return panel


class Waveshare29(Ssd16xx):
    full_ms = 4100
    partial_ms = 750
    y_counts_down = False  # Waveshare's driver never counts it down
    set_up = (
        (0x12, b""),  # a software reset
        (0x01, b"\x27\x01\x00"),  # 296 gates
        (0x3C, b"\x05"),  # a white border
        (0x18, b"\x80"),  # the internal thermometer picks the full waveform
    )

    def prepare_partial(self) -> bytes:
        # A full refresh or a reset replaces the waveform. Sending it every time takes only 0.3 ms.
        self.send(0x32, _PARTIAL_WAVEFORM)
        return b"\xcc"  # a partial refresh with the waveform that is already loaded
