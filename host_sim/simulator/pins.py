"""The chip's pins: which object holds each, and what a test has connected to them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from host_sim.devices.rig import Rig
from host_sim.errors import UserError
from host_sim.simulator.speaker import Speaker

SUPPLY_VOLTS = 3.3

I2cDevice = Callable[[bytes, int], bytes | None]
"""Is given the bytes written and the number of bytes wanted, and returns those."""

Use = Literal["free", "input", "output", "analog", "pwm", "keypad", "spi", "i2c", "uart"]


@dataclass(frozen=True)
class Pin:
    """`microcontroller.Pin`."""

    id: int

    def __repr__(self) -> str:
        return f"board.GP{self.id}"


class PinState(NamedTuple):
    """What a probe on a pin would show."""

    use: Use = "free"
    level: bool | None = None
    """None while the pin floats, or changes by itself as with PWM or a bus."""
    hz: int = 0
    duty: float = 0.0
    """For PWM, the share of the time that the pin is high."""


class Pins:
    def __init__(self, rig: Rig, speaker: Speaker) -> None:
        self._rig = rig
        self._speaker = speaker
        self._states: dict[int, PinState] = {}
        """The pins that are in use, by GPIO number."""
        self.peripherals: dict[str, object] = {}
        """The chip's SPI, I2C, UART and PWM units that are in use, and their settings."""
        self.volts: dict[int, float] = {}
        """What a test has put on the pins."""
        self.i2c_devices: dict[int, I2cDevice] = {}
        self.sent: defaultdict[int, bytearray] = defaultdict(bytearray)
        """What UART and SPI have sent on each pin, except to the panel."""
        self.incoming: defaultdict[int, bytearray] = defaultdict(bytearray)
        """What UART and SPI have yet to read from each pin."""
        self.buffer_sizes: dict[int, int] = {}
        """How many bytes from a cable the UART on each pin can hold."""

    def number(self, name: str) -> int:
        """The GPIO number of a name in the `board` module."""
        names = self._rig.handheld.pins
        if name.upper() not in names:
            raise UserError(f"This board has no pin {name!r}. Use {', '.join(names)}.")
        return names[name.upper()]

    def check_free(self, **pins: Pin | None) -> None:
        """Raise as CircuitPython does if an argument is not a pin, or is a pin in use."""
        for argument, pin in pins.items():
            if pin is not None and not isinstance(pin, Pin):
                raise TypeError(f"{argument} must be of type Pin, not {type(pin).__name__}")
            if pin is not None and pin.id in self._states:
                names = (name for name, gpio in self._rig.handheld.pins.items() if gpio == pin.id)
                raise ValueError(f"{next(names, 'Pin')} in use")

    def set(self, pin: Pin, state: PinState) -> None:
        """Take a pin, or change what is done with it. An input's level is that of its pull."""
        self._states[pin.id] = state
        if state.use == "output" and state.level is not None:
            self._rig.drive(pin.id, state.level)
        elif state.use == "pwm":  # to a backlight, any duty cycle but 0 is on
            self._rig.drive(pin.id, state.duty > 0)
        if pin.id in self._speaker.pins:
            self._tell_speaker()

    def free(self, pin: Pin) -> None:
        self._states.pop(pin.id, None)
        if pin.id in self._speaker.pins:
            self._tell_speaker()

    def free_all(self) -> None:
        """CircuitPython does this when a program ends."""
        self._states.clear()
        self.peripherals.clear()
        self._tell_speaker()

    def outside_level(self, gpio: int) -> bool | None:
        """The level that a button, the panel or a test puts on a pin; None if nothing does."""
        if gpio in self.volts:
            return self.volts[gpio] > SUPPLY_VOLTS / 2
        return self._rig.sense(gpio)

    def state(self, gpio: int) -> PinState:
        state = self._states.get(gpio, PinState())
        is_driven = state.use == "pwm" or (state.use == "output" and state.level is not None)
        outside = None if is_driven else self.outside_level(gpio)
        return state if outside is None else state._replace(level=outside)

    def _tell_speaker(self) -> None:
        speaker = self._speaker
        if speaker.signal is not None:
            signal = self.state(speaker.signal)
            is_on = speaker.enable is None or self.state(speaker.enable).level
            speaker.play(signal.hz if is_on and 0 < signal.duty < 1 else 0)
