"""CircuitPython's `pwmio` on an RP2040.

The chip has eight slices. Each has one frequency and two channels, so GP0 and GP1 share a
frequency, and GP0 and GP16 are the same channel.
"""

import copy
import sys
from typing import NamedTuple, cast

from host_sim.devices.flash.ports import SAMD51
from host_sim.simulator.audioio import DAC_PINS
from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import Pin, PinState

_CLOCK_HZ = 125_000_000


class _Channel(NamedTuple):
    hz: int
    variable: bool


def _whole(number: int) -> int:
    if not isinstance(number, int):
        raise TypeError(f"can't convert {type(number).__name__} to int")
    return number


def _valid_hz(hz: int) -> int:
    if not 0 < _whole(hz) <= _CLOCK_HZ // 2:
        raise ValueError("Invalid frequency")
    return hz


class PWMOut(Peripheral):
    _is_running = False

    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        super().__init__(pin=pin)
        self._pin, self._variable = pin, variable_frequency
        self._duty, self._hz = _whole(duty_cycle) & 0xFFFF, _valid_hz(frequency)
        channels = self._chip.pins.peripherals
        if self._chip.rig.handheld.port is SAMD51 and pin.id in DAC_PINS[:1]:
            raise ValueError("Invalid pin")
        number = pin.id % 16 if self._chip.is_rp2 else 2 * pin.id  # elsewhere, no two pins share
        unit = f"PWM{number}"
        neighbour = cast(_Channel | None, channels.get(f"PWM{number ^ 1}"))
        if unit in channels:
            raise RuntimeError("Internal resource(s) in use")
        if neighbour and variable_frequency:
            raise ValueError("Invalid variable_frequency")
        if neighbour and neighbour.variable:
            raise RuntimeError("Internal resource(s) in use")
        if neighbour and neighbour.hz != frequency:
            raise ValueError("Invalid frequency")
        self._unit, channels[unit] = unit, _Channel(frequency, variable_frequency)
        self._finalizers = self._chip.finalizers
        self._is_running = True
        self._update()

    def __del__(self) -> None:
        # On a board, a PWMOut that nothing refers to runs on until the next collection frees it.
        if self._is_running and self._held and not sys.is_finalizing():
            self._is_running = False
            self._finalizers.append(copy.copy(self).deinit)

    @property
    def duty_cycle(self) -> int:
        self._check()
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._check()
        if not 0 <= _whole(duty) <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._duty = duty
        self._update()

    @property
    def frequency(self) -> int:
        """The nearest that the chip's divider gives: 442 if 440 was asked for."""
        self._check()
        if self._hz > _CLOCK_HZ >> 16:
            return _CLOCK_HZ // (_CLOCK_HZ // self._hz)
        fastest = _CLOCK_HZ >> 12
        divider, rest = divmod(fastest, self._hz)
        divider = min(4095, divider + (rest >= self._hz // 2))
        return (fastest + divider // 2) // divider

    @frequency.setter
    def frequency(self, hz: int) -> None:
        self._check()
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._hz = _valid_hz(hz)
        self._update()

    def _update(self) -> None:
        self._chip.pins.set(self._pin, PinState("pwm", None, self._hz, self._duty / 0xFFFF))
