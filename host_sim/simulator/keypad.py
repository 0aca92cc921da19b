"""CircuitPython's `keypad.Keys`, scanning in virtual time. Blinka's own scans in real time."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import Pin, PinState


@dataclass(frozen=True)
class Event:
    key_number: int = 0
    pressed: bool = True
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

    def get_into(self, event: Event) -> bool:
        """Like `get`, but it fills in an event that the caller has made."""
        if oldest := self.get():
            vars(event).update(vars(oldest))
        return oldest is not None

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False

    def record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True


class Keys(Peripheral):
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
        super().__init__(**{f"pins[{number}]": pin for number, pin in enumerate(pins)})
        self._pins = list(pins)
        for pin in pins:
            self._chip.pins.set(pin, PinState("keypad", not value_when_pressed if pull else None))
        self.events = EventQueue(max_events)
        self.key_count = len(pins)
        self._level = value_when_pressed
        self._interval = interval * 1000
        self._threshold = debounce_threshold
        self._counts = [-debounce_threshold] * len(pins)
        self._next_scan = self._chip.now
        self._steady_at: object = None
        """The state of the world in which the last scan changed nothing."""
        self._chip.keypads.append(self)

    def deinit(self) -> None:
        super().deinit()
        if self in self._chip.keypads:
            self._chip.keypads.remove(self)

    def scan_until(self, now: float) -> None:
        chip = self._chip
        while self._next_scan <= now:
            if (chip.rig.pressed, chip.pins.volts) == self._steady_at:
                self._next_scan += ((now - self._next_scan) // self._interval + 1) * self._interval
                return
            before = self._counts[:]
            for number, pin in enumerate(self._pins):
                self._debounce(number, chip.pins.outside_level(pin.id) == self._level)
            world = set(chip.rig.pressed), dict(chip.pins.volts)
            self._steady_at = world if before == self._counts else None
            self._next_scan += self._interval

    def _debounce(self, number: int, pressed: bool) -> None:
        """A count moves towards the level that is read; crossing zero is an event."""
        step = 1 if pressed else -1
        if self._counts[number] != step * self._threshold:
            self._counts[number] += step
            if self._counts[number] == 0:
                self._counts[number] = step * self._threshold
                self.events.record(Event(number, pressed, self._chip.ticks(self._next_scan)))
