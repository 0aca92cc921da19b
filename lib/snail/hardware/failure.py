"""Says what is wrong when there is no screen to say it on."""

from __future__ import annotations

import time

import board
from digitalio import DigitalInOut

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def report_forever(reason: str) -> NoReturn:
    """Blink the board's LED twice a second and print the reason every 5 s, until a reload.

    The reason is repeated because a console that is opened later misses what came before.
    """
    led = _led()
    while True:
        print("Snailbox has stopped.", reason)
        for step in range(20):
            if led:
                led.value = step % 2 == 0
            time.sleep(0.25)


def _led() -> DigitalInOut | None:
    for name in "USER_LED", "LED", "LED_R":
        try:
            led = DigitalInOut(getattr(board, name))
        except (AttributeError, ValueError):  # the board has no such pin, or it is in use
            continue
        led.switch_to_output()
        return led
    return None
