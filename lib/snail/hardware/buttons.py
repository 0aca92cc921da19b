"""The six buttons: presses in order, repeats, and what is held."""

from __future__ import annotations

import keypad
from micropython import const

from snail.hardware.wiring import BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.hardware.wiring import Wiring

HOME = "home"
"""Reported when BACK has been held for a second."""

_REPEAT_AFTER = const(260)
_REPEAT_EVERY = const(70)
_HOME_AFTER = const(1000)


class Buttons:
    def __init__(self, wiring: Wiring) -> None:
        self._scanner: Any = keypad.Keys
        count = 6
        if wiring.values["back"].lower() == "none":
            from snail.hardware.five import FiveKeys

            self._scanner, count = FiveKeys, 5
        self.pins = [wiring.pin(name) for name in BUTTONS[:count]]
        self.pressed_level = wiring.choice("pressed", ("low", "high")) == "high"
        self.repeated = False
        """Whether the last key was a repeat."""
        self.claim()

    def claim(self) -> None:
        # A level counts once it has been read twice, 4 ms apart.
        self._keys = self._scanner(
            self.pins, value_when_pressed=self.pressed_level, interval=0.004, debounce_threshold=2
        )
        self.forget()

    def release(self) -> None:
        """Free the pins, until `claim`."""
        self._keys.deinit()

    def forget(self) -> None:
        """Drop the presses that wait, and ignore each held button until it is pressed anew."""
        self._keys.events.clear()
        self.down: dict[str, int] = {}
        """Each held button, and when it next repeats."""
        self.touched: set[str] = set()
        """The buttons that are down, or have been since `ticked`."""

    def ticked(self) -> None:
        if len(self.touched) != len(self.down):
            self.touched = set(self.down)

    def next(self, now: int, may_repeat: bool) -> str:
        """The next key, or "" if there is none."""
        events = self._keys.events
        down = self.down
        while True:
            event = events.get()
            if event is None:
                break
            name = BUTTONS[event.key_number]
            if event.pressed:
                down[name] = now + (_HOME_AFTER if name == "back" else _REPEAT_AFTER)
                self.touched.add(name)
                self.repeated = False
                return name
            down.pop(name, None)
        if down:
            if events.overflowed:  # a release may be among the events that were lost
                self.forget()
                return ""
            for name in BUTTONS:
                if name in down and down[name] <= now and name != "ok":
                    if name == "back":
                        del down[name]
                        return HOME
                    if may_repeat:
                        down[name] = now + _REPEAT_EVERY
                        self.repeated = True
                        return name
        return ""
