"""CircuitPython's `analogio` on an RP2040, which has four inputs of 12 bits and no outputs."""

from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import SUPPLY_VOLTS, Pin, PinState

_ADC_PINS = range(26, 30)


class AnalogIn(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin=pin)
        if self._chip.is_rp2 and pin.id not in _ADC_PINS:
            raise ValueError("Invalid pin")
        self._gpio = pin.id
        self._chip.pins.set(pin, PinState("analog"))

    @property
    def value(self) -> int:
        self._check()
        pins = self._chip.pins
        volts = pins.volts.get(self._gpio, self._chip.rig.volts(self._gpio))
        if volts is None:
            volts = SUPPLY_VOLTS if pins.outside_level(self._gpio) else 0
        reading = round(4095 * volts / SUPPLY_VOLTS)
        return reading << 4 | reading >> 8

    @property
    def reference_voltage(self) -> float:
        self._check()
        return SUPPLY_VOLTS


class AnalogOut(Peripheral):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin=pin)
        raise NotImplementedError("AnalogOut")
