"""The battery's voltage, on a board that wires it to a pin through a divider."""

from __future__ import annotations

import board
from analogio import AnalogIn
from digitalio import DigitalInOut
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_SUPPLY_VOLTS = 3.3
_BADGER_REFERENCE_VOLTS = 1.24
_SAMPLES = const(8)

# Roughly where a lightly loaded lithium polymer cell stands, from 10% charged to 100%.
_LIPO_VOLTS = 3.55, 3.67, 3.73, 3.77, 3.81, 3.85, 3.91, 3.97, 4.03, 4.10


class Battery:
    """It holds its pins only while it measures, so that an app can use them too."""

    def __init__(self, pin: Pin, divider: int, is_lipo: bool) -> None:
        self._pin, self._divider, self._is_lipo = pin, divider, is_lipo

    def volts(self) -> float | None:
        """None if what is on the pin cannot be a battery, or if an app has kept the pin."""
        try:
            volts = _share_of_supply(self._pin) * _supply_volts() * self._divider
        except (ValueError, ZeroDivisionError):
            return None
        return volts if 1.8 < volts < 4.5 else None  # more than that comes from USB

    def percent(self, volts: float) -> int | None:
        """The charge that is left, in tens. None if the kind of battery is not known."""
        if not self._is_lipo:
            return None
        return 10 * len([step for step in _LIPO_VOLTS if step <= volts])


def _supply_volts() -> float:
    """A Badger 2040's supply sags along with a weak battery, so it has a reference to go by."""
    if not hasattr(board, "VREF_POWER"):
        return _SUPPLY_VOLTS
    power = DigitalInOut(board.VREF_POWER)
    try:
        power.switch_to_output(True)
        return _BADGER_REFERENCE_VOLTS / _share_of_supply(board.REF_1V2)  # type: ignore[attr-defined]
    finally:
        power.deinit()


def _share_of_supply(pin: Pin) -> float:
    reader = AnalogIn(pin)
    total = sum([reader.value for _ in range(_SAMPLES)])
    reader.deinit()
    return total / (_SAMPLES * 65535)
