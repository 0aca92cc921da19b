"""The IL0373 of the first MagTags, behind Good Display's GDEW029T5. It takes a UC8151's commands.

A full refresh is set up as Adafruit's Arduino library does it, and a partial one as GxEPD2 does.
"""

from __future__ import annotations

from micropython import const

from snail.hardware.uc8151 import Uc8151

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans

_OLD_PIXELS = const(0x10)
_NEW_PIXELS = const(0x13)
_FIRST_TABLE = const(0x20)

_FOR_PARTIAL = (
    (0x01, b"\x03\x00\x2b\x2b\x03"),  # internal supplies, at 11 V
    (0x00, b"\xbf\x0d"),  # black and white, with the waveforms that we send
    (0x30, b"\x3a"),  # 100 frames a second
    (0x82, b"\x08"),  # the common electrode's voltage
    (0x50, b"\x17"),  # 1 is white, and the border is left alone
)
# One push of 32 frames for the pixels that change. The tables are for the common electrode, then
# white to white, black to white, white to black and black to black.
_PUSHES = 0x00, 0x00, 0x80, 0x40, 0x00


class Il0373(Uc8151):
    full_ms = 4000
    partial_ms = 400
    gates_run_leftwards = True
    set_up = (
        (0x06, b"\x17\x17\x17"),  # the booster's soft start
        (0x00, b"\x1f\x0d"),  # black and white, with the panel's own waveform
        (0x50, b"\x97"),  # 1 is white, and so is the border
        (0x61, b"\x80\x01\x28"),  # 128 x 296
    )
    _is_set_for_partial = False
    _out_of_date: Spans | None = None
    """Where the old picture in RAM is not the one that the last refresh shows."""

    def restart(self) -> None:
        super().restart()
        self._is_set_for_partial = False

    def write(self, spans: Spans, as_shown: bool) -> None:
        self.write_to((_OLD_PIXELS, _NEW_PIXELS) if as_shown else (_NEW_PIXELS,), spans, True)
        self._out_of_date = None if as_shown else dict(spans)

    def refresh(self, spans: Spans, full: bool) -> None:
        if full and self._is_set_for_partial:
            self.close()
            self.sleep(False)  # its reset brings back what the panel's own waveform needs
        elif not (full or self._is_set_for_partial):
            self._is_set_for_partial = True
            for command, data in _FOR_PARTIAL:
                self.send(command, data)
            for number, push in enumerate(_PUSHES):
                table = bytes((push, 32, 1, 0, 0, 1))
                self.send(_FIRST_TABLE + number, table + bytes(36 if number else 38))
        self.play(spans, full)

    def refreshed(self) -> None:
        if self._out_of_date:
            self.write(self._out_of_date, as_shown=True)
