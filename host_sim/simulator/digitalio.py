"""CircuitPython's `digitalio`, with its errors. Blinka's lets two objects share a pin."""

from enum import Enum

from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import Pin, PinState

Direction = Enum("Direction", "INPUT OUTPUT")
DriveMode = Enum("DriveMode", "PUSH_PULL OPEN_DRAIN")
Pull = Enum("Pull", "UP DOWN")

_LOW, _HIGH, _LET_GO = (PinState("output", level) for level in (False, True, None))


class DigitalInOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin=pin)
        self._pin = pin
        self._value = False
        self.switch_to_input()

    def switch_to_input(self, pull: Pull | None = None) -> None:
        self._check()
        if pull is not None and not isinstance(pull, Pull):
            raise TypeError(f"pull must be of type Pull or None, not {type(pull).__name__}")
        self._is_output, self._pull = False, pull
        self._chip.pins.set(self._pin, PinState("input", pull is Pull.UP if pull else None))

    def switch_to_output(
        self, value: bool = False, drive_mode: DriveMode = DriveMode.PUSH_PULL
    ) -> None:
        self._is_output, self._open_drain = True, drive_mode is DriveMode.OPEN_DRAIN
        self.value = value

    @property
    def direction(self) -> Direction:
        self._check()
        return Direction.OUTPUT if self._is_output else Direction.INPUT

    @direction.setter
    def direction(self, direction: Direction) -> None:
        if direction is Direction.INPUT:
            self.switch_to_input()
        elif direction is Direction.OUTPUT:
            self.switch_to_output()
        else:
            raise ValueError("Invalid direction")

    @property
    def value(self) -> bool:
        self._check()
        return bool(self._chip.pins.state(self._pin.id).level)

    @value.setter
    def value(self, value: bool) -> None:
        self._require(True, "Cannot set value when direction is input.")
        self._value = bool(value)
        high = _LET_GO if self._open_drain else _HIGH
        self._chip.pins.set(self._pin, high if value else _LOW)

    @property
    def drive_mode(self) -> DriveMode:
        self._require(True, "Drive mode not used when direction is input.")
        return DriveMode.OPEN_DRAIN if self._open_drain else DriveMode.PUSH_PULL

    @drive_mode.setter
    def drive_mode(self, mode: DriveMode) -> None:
        self._require(True, "Drive mode not used when direction is input.")
        self.switch_to_output(self._value, mode)

    @property
    def pull(self) -> Pull | None:
        self._require(False, "Pull not used when direction is output.")
        return self._pull

    @pull.setter
    def pull(self, pull: Pull | None) -> None:
        self._require(False, "Pull not used when direction is output.")
        self.switch_to_input(pull)

    def _require(self, is_output: bool, complaint: str) -> None:
        self._check()
        if self._is_output != is_output:
            raise AttributeError(complaint)
