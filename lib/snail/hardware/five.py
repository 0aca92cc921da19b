"""Five buttons that act as six: a tap of OK is OK, and a long OK is BACK."""

from __future__ import annotations

import keypad
from micropython import const
from supervisor import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OK = const(4)
_BACK = const(5)
_LONG = const(500)  # ms


class FiveKeys:
    """Stands in for `keypad.Keys` and its `events`. A tap counts when it is released."""

    def __init__(self, pins: Any, **options: Any) -> None:
        self._keys = keypad.Keys(pins, **options)
        self.deinit = self._keys.deinit
        self.events = self
        self._queue: list[keypad.Event] = []
        self._since: int | None = None
        """When OK went down, while it is yet to be either key."""

    @property
    def overflowed(self) -> bool:
        return self._keys.events.overflowed

    def clear(self) -> None:
        self._keys.events.clear()
        self._queue.clear()
        self._since = None

    def get(self) -> keypad.Event | None:
        queue = self._queue
        while not queue:
            event = self._keys.events.get()
            # An event may have waited, so its own time counts.
            now = event.timestamp if event else ticks_ms()
            if self._since is not None and (now - self._since) & 0x1FFFFFFF >= _LONG:
                self._since = None
                queue.append(keypad.Event(_BACK, True))
            if event is None:
                break
            if event.key_number != _OK:
                queue.append(event)
            elif event.pressed:
                self._since = now
            elif self._since is None:
                queue.append(keypad.Event(_BACK, False))
            else:
                self._since = None
                queue += keypad.Event(_OK, True), event
        return queue.pop(0) if queue else None
