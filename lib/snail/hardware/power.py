"""Light sleep, until a button is pressed or some time has passed."""

from __future__ import annotations

import time

from micropython import const

from snail.hardware import BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.buttons import Buttons

_SHORTEST_SLEEP_MS = const(500)
_NAP_MS = const(20)  # between looks at the buttons, where light sleep cannot be used
_DEBOUNCE_SECONDS = 0.015


def light_sleep(buttons: Buttons, ms: int) -> bool:
    """Sleep for at most a second more than `ms`. Return True if a button woke the chip.

    Where the chip cannot sleep, or the buttons cannot wake it, this only takes a short nap.
    """
    try:
        import alarm
    except ImportError:  # the RP2350 has no `alarm`
        return _nap(ms)
    if ms < _SHORTEST_SLEEP_MS or not buttons.pins:
        return _nap(ms)
    buttons.pause()
    try:
        timer = alarm.time.TimeAlarm(monotonic_time=time.monotonic() + ms / 1000)
        level = buttons.pressed_level
        pins = [alarm.pin.PinAlarm(pin, value=level, pull=True) for pin in buttons.pins]
        cause = alarm.light_sleep_until_alarms(timer, *pins)
    finally:
        buttons.resume()
    if not isinstance(cause, alarm.pin.PinAlarm):
        return False
    time.sleep(_DEBOUNCE_SECONDS)  # so that the press is in the queue
    if not (buttons.waiting() or buttons.scanner.undecided):
        # It was over before the buttons were being read again.
        buttons.missed = BUTTONS[buttons.pins.index(cause.pin)]
    return True


def _nap(ms: int) -> bool:
    time.sleep(min(ms, _NAP_MS) / 1000)
    return False
