"""Tells the PC when something happens, by a pulse on a spare pin."""

import board
from digitalio import DigitalInOut

PINS: dict[str, DigitalInOut] = {}


def claim(event: str, pin: str) -> None:
    PINS[event] = DigitalInOut(getattr(board, pin))
    PINS[event].switch_to_output()


def mark(event: str) -> None:
    pin = PINS[event]
    pin.value = True
    pin.value = False


claim("began", "GP8")
mark("began")
for number, name in enumerate(("key", "tick", "frame", "fault", "tidy", "in play")):
    claim(name, f"GP{9 + number}")
