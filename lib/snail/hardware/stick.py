"""An analogue stick for the directions, and a shift register for OK and BACK, as on a PyGamer."""

from __future__ import annotations

import keypad
from analogio import AnalogIn
from micropython import const
from supervisor import ticks_ms

from snail.hardware.shift_register import ShiftRegister

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.buttons import Scanner
    from snail.hardware.wiring import Wiring

_CENTRE = const(32768)
# A direction is let go nearer to the centre than it is pressed, so that noise cannot repeat it.
_PRESSED_BEYOND = const(17500)
_RELEASED_WITHIN = const(12000)
_READ_EVERY_MS = const(6)


def start(wiring: Wiring) -> Scanner:
    return Stick(wiring)


class Stick(ShiftRegister):
    """Nothing watches the stick in the background, so a flick within one slow frame is missed."""

    def __init__(self, wiring: Wiring) -> None:
        super().__init__(wiring)
        self._axes = AnalogIn(wiring.pin("stick_y")), AnalogIn(wiring.pin("stick_x"))
        """In the order of BUTTONS: a low reading is up or left, and a high one down or right."""
        self._held = [False] * 4
        self._queue: list[keypad.Event] = []
        self._read_at = ticks_ms()

    def next_event(self) -> keypad.Event | None:
        if not self._queue and (ticks_ms() - self._read_at) & 0x1FFFFFFF >= _READ_EVERY_MS:
            self._read()
        return self._queue.pop(0) if self._queue else super().next_event()

    def clear(self) -> None:
        super().clear()
        self._read()
        self._queue.clear()

    def _read(self) -> None:
        self._read_at = ticks_ms()
        for axis, reader in enumerate(self._axes):
            tilt = reader.value - _CENTRE
            for button, towards in (2 * axis, -tilt), (2 * axis + 1, tilt):
                held = towards > (_RELEASED_WITHIN if self._held[button] else _PRESSED_BEYOND)
                if held != self._held[button]:
                    self._held[button] = held
                    self._queue.append(keypad.Event(button, held))
