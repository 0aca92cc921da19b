"""Tells the PC when something happens, by a pulse on a spare pin."""

import board
from digitalio import DigitalInOut

PINS: dict[str, DigitalInOut] = {}


def add_pin(event: str) -> None:
    """Give the event the next pin from GP8 up. The order is that of EVENTS in stopwatch.py."""
    PINS[event] = DigitalInOut(getattr(board, f"GP{8 + len(PINS)}"))
    PINS[event].switch_to_output()


def mark(event: str) -> None:
    pin = PINS[event]
    pin.value = True
    pin.value = False


add_pin("start")
mark("start")
for name in "key", "tick", "frame", "fault", "open", "every", "sleep":
    add_pin(name)
