"""For a board with too few buttons: a long press of one stands for another.

With five buttons, a long OK is BACK. With four, a long RIGHT is OK and a long LEFT is BACK.
"""

from __future__ import annotations

import keypad
from micropython import const
from supervisor import ticks_ms

from snail.hardware.buttons import Scanner

_LEFT = const(2)  # indexes into BUTTONS
_RIGHT = const(3)
_OK = const(4)
_BACK = const(5)
_LONG_MS = const(500)


class LongPresses(Scanner):
    """Makes six buttons of another scanner's. A button with two meanings counts on release."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.wake_pins = scanner.wake_pins
        self.pressed_level = scanner.pressed_level
        self._when_long = {_OK: _BACK} if scanner.has_ok else {_RIGHT: _OK, _LEFT: _BACK}
        self.ok_delay = 0 if scanner.has_ok else _LONG_MS
        self._queue: list[keypad.Event] = []
        self.undecided: dict[int, int] = {}
        """When each of them went down."""

    def start(self) -> None:
        self._scanner.start()

    def stop(self) -> None:
        self._scanner.stop()

    def overflowed(self) -> bool:
        return self._scanner.overflowed()

    def clear(self) -> None:
        self._scanner.clear()
        self._queue.clear()
        self.undecided.clear()

    def next_event(self) -> keypad.Event | None:
        queue, undecided = self._queue, self.undecided
        while not queue:
            event = self._scanner.next_event()
            # An event may have waited in the queue, so its own time is the one that counts.
            now = event.timestamp if event else ticks_ms()
            for button in list(undecided) if undecided else ():
                if (now - undecided[button]) & 0x1FFFFFFF >= _LONG_MS:
                    del undecided[button]
                    queue.append(keypad.Event(self._when_long[button], True))
            if event is None:
                break
            button = event.key_number
            if button not in self._when_long:
                queue.append(event)
            elif event.pressed:
                undecided[button] = now
            elif undecided.pop(button, None) is None:
                queue.append(keypad.Event(self._when_long[button], False))
            else:
                queue += keypad.Event(button, True), event
        return queue.pop(0) if queue else None
