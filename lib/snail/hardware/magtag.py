"""The MagTag's e-ink. It has been sold with three kinds of glass, so the controller is asked which.

The answers, and what they mean, are those that CircuitPython's definition of the board goes by.
"""

from __future__ import annotations

import time

from digitalio import DigitalInOut, Pull
from micropython import const

from snail.hardware.il0373 import Il0373
from snail.hardware.ssd16xx import Ssd16xx
from snail.hardware.waveshare29 import Waveshare29

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.eink import Eink
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

_READ_USER_ID = const(0x2E)


class Fpc7519(Waveshare29):
    """The newest glass, which is the kind that Waveshare's 2.9-inch V2 has."""

    mounted_turned = True


class FpcA005(Ssd16xx):
    """Good Display's GDEY029T94, which has its own partial waveform."""

    mounted_turned = True
    set_up = Waveshare29.set_up


def start(wiring: Wiring) -> Panel:
    answer = _user_id(wiring)
    panel: Eink
    if answer == 0xFF:  # no answer, since only an SSD1680 knows the question
        panel = Il0373(wiring, 296, 128)
    else:
        panel = (Fpc7519 if answer else FpcA005)(wiring, "SSD1680", 296, 128)
    panel.take_bus()
    panel.restart()
    return panel


def _user_id(wiring: Wiring) -> int:
    """Its first byte. It comes back on the data wire, so SPI cannot be used."""
    lines = [DigitalInOut(wiring.pin(role)) for role in ("sck", "mosi", "cs", "dc", "reset")]
    clock, data, select, is_data, reset = lines
    try:
        for line in lines:
            line.switch_to_output(False)
        time.sleep(0.001)
        reset.value = True  # this ends deep sleep, in which the controller would not answer
        time.sleep(0.01)
        for place in range(7, -1, -1):
            data.value = bool(_READ_USER_ID >> place & 1)
            clock.value = True
            clock.value = False
        data.switch_to_input(Pull.UP)
        is_data.value = True
        answer = 0
        for _ in range(8):
            answer = answer << 1 | data.value
            clock.value = True
            clock.value = False
        select.value = True
        return answer
    finally:
        for line in lines:
            line.deinit()
