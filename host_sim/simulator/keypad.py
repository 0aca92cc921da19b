"""CircuitPython's `keypad`, scanning in virtual time. Blinka's own scans in real time."""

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


class _Scanner(Peripheral):
    def _begin(self, count: int, level: bool, interval: float, events: int, threshold: int) -> None:
        self.events = EventQueue(events)
        self.key_count = count
        self._level = level
        self._interval = interval * 1000
        self._threshold = threshold
        self._counts = [-threshold] * count
        self._next_scan = self._chip.now
        self._steady_at: object = None
        """The state of the world in which the last scan changed nothing."""
        self._chip.keypads.append(self)

    def _levels(self) -> Sequence[bool | None]:
        raise NotImplementedError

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
            for number, level in enumerate(self._levels()):
                self._debounce(number, level == self._level)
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


class Keys(_Scanner):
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
        self._begin(len(pins), value_when_pressed, interval, max_events, debounce_threshold)

    def _levels(self) -> Sequence[bool | None]:
        return [self._chip.pins.outside_level(pin.id) for pin in self._pins]


class ShiftRegisterKeys(_Scanner):
    def __init__(
        self,
        *,
        clock: Pin,
        data: Pin,
        latch: Pin,
        key_count: int,
        value_when_pressed: bool,
        value_to_latch: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        super().__init__(clock=clock, data=data, latch=latch)
        self._gpios, self._can_shift = (clock.id, data.id, latch.id), value_to_latch
        for pin in self._held:
            self._chip.pins.set(pin, PinState("keypad"))
        self._begin(key_count, value_when_pressed, interval, max_events, debounce_threshold)

    def _levels(self) -> Sequence[bool | None]:
        bits = self._chip.rig.register_bits(*self._gpios)
        if not self._can_shift:  # the register is a 74HC165, which keeps loading while latch is low
            bits = bits[:1] * self.key_count
        return (bits + [False] * self.key_count)[: self.key_count]
