"""Buttons that each have a pin of their own."""

from __future__ import annotations

import keypad

from snail.hardware import BUTTONS
from snail.hardware.buttons import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring


def start(wiring: Wiring) -> Scanner:
    return PinScanner(wiring)


class PinScanner(Scanner):
    def __init__(self, wiring: Wiring) -> None:
        self.has_back = wiring.values["back"].lower() != "none"
        self.has_ok = self.has_back or wiring.values["ok"].lower() != "none"
        self.wake_pins = [wiring.pin(name) for name in BUTTONS[: 4 + self.has_ok + self.has_back]]
        self.pressed_level = wiring.pressed_level()

    def start(self) -> None:
        # A level counts once it has been read twice, 4 ms apart.
        self._keys = keypad.Keys(
            self.wake_pins,
            value_when_pressed=self.pressed_level,
            interval=0.004,
            debounce_threshold=2,
        )

    def stop(self) -> None:
        self._keys.deinit()

    def next_event(self) -> keypad.Event | None:
        return self._keys.events.get()

    def overflowed(self) -> bool:
        return self._keys.events.overflowed

    def clear(self) -> None:
        self._keys.events.clear()
