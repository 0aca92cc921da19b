"""For a board with no BACK button: a tap of OK is OK, and a long OK is BACK."""

from __future__ import annotations

import keypad
from micropython import const
from supervisor import ticks_ms

from snail.hardware.scanner import Scanner

_OK = const(4)  # indexes into BUTTONS
_BACK = const(5)
_LONG_MS = const(500)


class LongOkIsBack(Scanner):
    """Makes six buttons of another scanner's five. A tap of OK counts when it is released."""

    def __init__(self, five_buttons: Scanner) -> None:
        self._scanner = five_buttons
        self.wake_pins = five_buttons.wake_pins
        self.pressed_level = five_buttons.pressed_level
        self._queue: list[keypad.Event] = []
        self._ok_down_at: int | None = None
        """When OK went down, while it could still become either key."""

    def start(self) -> None:
        self._scanner.start()

    def stop(self) -> None:
        self._scanner.stop()

    def overflowed(self) -> bool:
        return self._scanner.overflowed()

    def clear(self) -> None:
        self._scanner.clear()
        self._queue.clear()
        self._ok_down_at = None

    def next_event(self) -> keypad.Event | None:
        queue = self._queue
        while not queue:
            event = self._scanner.next_event()
            # An event may have waited in the queue, so its own time is the one that counts.
            now = event.timestamp if event else ticks_ms()
            if self._ok_down_at is not None and (now - self._ok_down_at) & 0x1FFFFFFF >= _LONG_MS:
                self._ok_down_at = None
                queue.append(keypad.Event(_BACK, True))
            if event is None:
                break
            if event.key_number != _OK:
                queue.append(event)
            elif event.pressed:
                self._ok_down_at = now
            elif self._ok_down_at is None:
                queue.append(keypad.Event(_BACK, False))
            else:
                self._ok_down_at = None
                queue += keypad.Event(_OK, True), event
        return queue.pop(0) if queue else None
