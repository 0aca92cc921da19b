"""Light sleep, until a button or a time."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.buttons import Buttons


class Sleeper:
    """Holds the buttons' pins from its making until `end`."""

    def __init__(self, buttons: Buttons) -> None:
        self._buttons = buttons
        try:
            import alarm
        except ImportError:  # the RP2350, for one: it idles in time.sleep instead
            self._alarm = None
        else:
            self._alarm = alarm
            buttons.release()

    def sleep(self, ms: int) -> bool:
        """Sleep for about `ms`, or up to a second more; True if a button ended it."""
        alarm, buttons = self._alarm, self._buttons
        if alarm is None:
            for _ in range(ms // 20 + 1):
                time.sleep(0.02)
                if buttons.next(0, False):
                    return True
            return False
        timer = alarm.time.TimeAlarm(monotonic_time=time.monotonic() + max(0.5, ms / 1000))
        level = buttons.pressed_level
        pins = [alarm.pin.PinAlarm(pin, value=level, pull=True) for pin in buttons.pins]
        return isinstance(alarm.light_sleep_until_alarms(timer, *pins), alarm.pin.PinAlarm)

    def end(self) -> None:
        """Give the pins back, and swallow the press that woke the board."""
        if self._alarm:
            self._buttons.claim()
        time.sleep(0.015)
        self._buttons.forget()
