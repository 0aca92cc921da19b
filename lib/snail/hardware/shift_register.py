"""Buttons behind a shift register, as on a PyBadge. Each button's setting is its place in it."""

from __future__ import annotations

import keypad

from snail.hardware import BUTTONS, HardwareError
from snail.hardware.scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.hardware.wiring import Wiring

_PLACES = tuple("01234567")


def start(wiring: Wiring) -> Scanner:
    return ShiftRegister(wiring, BUTTONS)


class ShiftRegister(Scanner):
    def __init__(self, wiring: Wiring, names: Sequence[str]) -> None:
        if "register_clock" not in wiring.values:
            raise HardwareError("This board has no shift register. Remove SNAIL_BUTTONS")
        self._pins = [wiring.pin("register_" + role) for role in ("clock", "data", "latch")]
        self._buttons = {int(wiring.choice(name, _PLACES)): BUTTONS.index(name) for name in names}
        if len(self._buttons) < len(names):
            raise HardwareError("Two buttons have the same place in settings.toml. Move one")

    def start(self) -> None:
        clock, data, latch = self._pins
        self._keys = keypad.ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=len(_PLACES),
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
