"""Buttons behind a shift register, as on a PyBadge."""

from __future__ import annotations

import keypad

from snail.hardware.buttons import Scanner
from snail.hardware.register_places import PLACES, places_in_register

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring


def start(wiring: Wiring) -> Scanner:
    return ShiftRegister(wiring)


class ShiftRegister(Scanner):
    def __init__(self, wiring: Wiring) -> None:
        self._buttons = places_in_register(wiring)
        self._pins = [wiring.pin("register_" + role) for role in ("clock", "data", "latch")]

    def start(self) -> None:
        clock, data, latch = self._pins
        self._keys = keypad.ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=len(PLACES),
            value_when_pressed=True,
            interval=0.004,
            debounce_threshold=2,
        )

    def stop(self) -> None:
        self._keys.deinit()

    def next_event(self) -> keypad.Event | None:
        while event := self._keys.events.get():
            if event.key_number in self._buttons:
                return keypad.Event(self._buttons[event.key_number], event.pressed)
        return None

    def overflowed(self) -> bool:
        return self._keys.events.overflowed

    def clear(self) -> None:
        self._keys.events.clear()
