"""A Pico's pins in the browser. The buttons and the speaker are real; the rest lead nowhere."""

from __future__ import annotations

from host_sim.web.board import page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

SPEAKER = "GP15"


class Pin:
    def __init__(self, name: str) -> None:
        self.name = name
        self.sense: Callable[[], bool] | None = None
        """Gives the level, if something outside the board drives this pin."""


class Peripheral:
    def __init__(self, *pins: Pin, **options: object) -> None:
        pass

    def deinit(self) -> None:
        pass

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()


class DigitalInOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self.switch_to_input()

    def switch_to_input(self, pull: str | None = None) -> None:
        self.direction, self.pull, self._level = "INPUT", pull, False

    def switch_to_output(self, value: bool = False, drive_mode: object = None) -> None:
        self.direction, self._level = "OUTPUT", value

    @property
    def value(self) -> bool:
        if self.direction == "OUTPUT":
            return bool(self._level)
        return self._pin.sense() if self._pin.sense else self.pull == "UP"

    @value.setter
    def value(self, level: bool) -> None:
        self._level = level


class AnalogIn(Peripheral):
    value = 0
    reference_voltage = 3.3


class SPI(Peripheral):
    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        pass

    def configure(self, **options: int) -> None:
        pass

    def write(self, data: bytes, **span: int) -> None:
        pass


class UART(Peripheral):
    """Nothing is at its other end, so `snail.link` is never connected."""

    in_waiting = 0

    def read(self, count: int = 0) -> None:
        return None

    def write(self, data: bytes) -> int:
        return len(data)


def no_i2c(*pins: Pin, **options: int) -> None:
    """Fails as a board does when nothing is on the bus."""
    raise RuntimeError("No pull up found on SDA or SCL; nothing can be wired to a browser")


class PWMOut(Peripheral):
    """On the speaker's pin, each change of pitch goes to the page. Silence is 0 Hz."""

    def __init__(
        self, pin: Pin, duty_cycle: int = 0, frequency: int = 500, variable_frequency: bool = False
    ) -> None:
        self._is_speaker = pin.name == SPEAKER
        self._hz = 0
        self._set(duty_cycle, frequency)

    def _set(self, duty_cycle: int, frequency: int) -> None:
        self._duty_cycle, self._frequency = duty_cycle, frequency
        hz = frequency if 0 < duty_cycle < 0xFFFF else 0
        if self._is_speaker and hz != self._hz:
            self._hz = hz
            page.send("tone", hz=hz, at=page.clock.ms)

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty_cycle: int) -> None:
        self._set(duty_cycle, self._frequency)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, frequency: int) -> None:
        self._set(self._duty_cycle, frequency)

    def deinit(self) -> None:
        self._set(0, self._frequency)


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True) -> None:
        self.key_number, self.pressed, self.released = key_number, pressed, not pressed
        self.timestamp = int(page.clock.ms)


class EventQueue:
    overflowed = False

    def __init__(self) -> None:
        self.waiting: list[Event] = []

    def __len__(self) -> int:
        return len(self.waiting)

    def get(self) -> Event | None:
        return self.waiting.pop(0) if self.waiting else None

    def get_into(self, event: Event) -> bool:
        oldest = self.get()
        if oldest:
            for name, value in oldest.__dict__.items():
                setattr(event, name, value)
        return oldest is not None

    def clear(self) -> None:
        self.waiting.clear()


class Keys(Peripheral):
    """The first one made is the firmware's, and gets the page's buttons."""

    def __init__(self, pins: Sequence[Pin], **options: object) -> None:
        self.events = EventQueue()
        page.handlers.setdefault("button", self._changed)

    def _changed(self, message: dict[str, Any]) -> None:
        self.events.waiting.append(Event(message["number"], message["down"]))
