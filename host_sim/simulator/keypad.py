"""CircuitPython's `keypad.Keys`, scanning in virtual time. Blinka's own scans in real time."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from host_sim.simulator.blinka import Pin, running


@dataclass(frozen=True)
class Event:
    key_number: int
    pressed: bool
    timestamp: int = 0

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, size: int) -> None:
        self._size = size
        self._events: deque[Event] = deque()
        self.overflowed = False

    def __len__(self) -> int:
        return len(self._events)

    def get(self) -> Event | None:
        return self._events.popleft() if self._events else None

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True


class Keys:
    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        self._machine = running.machine
        self.pins = list(pins)
        self._machine.check_free(self.pins)
        self.events = EventQueue(max_events)
        self._level = value_when_pressed
        self._interval = interval * 1000
        self._threshold = debounce_threshold
        self._counts = [-debounce_threshold] * len(pins)
        self._next_scan = self._machine.now
        self._steady_at: set[str] | None = None
        self._machine.keypads.append(self)

    def deinit(self) -> None:
        if self in self._machine.keypads:
            self._machine.keypads.remove(self)

    def scan_until(self, now: float) -> None:
        rig = self._machine.rig
        while self._next_scan <= now:
            if rig.pressed == self._steady_at:
                self._next_scan += ((now - self._next_scan) // self._interval + 1) * self._interval
                return
            before = self._counts[:]
            for number, pin in enumerate(self.pins):
                self._debounce(number, rig.sense(pin.id) == self._level)
            self._steady_at = set(rig.pressed) if before == self._counts else None
            self._next_scan += self._interval

    def _debounce(self, number: int, pressed: bool) -> None:
        """A count moves towards the level that is read; crossing zero is an event."""
        step = 1 if pressed else -1
        if self._counts[number] != step * self._threshold:
            self._counts[number] += step
            if self._counts[number] == 0:
                self._counts[number] = step * self._threshold
                self.events.record(Event(number, pressed, self._machine.ticks(self._next_scan)))
