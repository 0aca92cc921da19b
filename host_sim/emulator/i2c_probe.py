"""Answers an I2C address that is clocked out by hand.

The RP2040's controller cannot send an empty message, so CircuitPython looks for a device by
driving the two pins itself.
"""

from collections.abc import Callable
from typing import Any

_LOW = 0  # any other state of an rp2040py pin leaves the line to its pull-up


class Probe:
    def __init__(self, sda: Any, scl: Any, is_there: Callable[[int], bool]) -> None:
        self._sda, self._scl, self._is_there = sda, scl, is_there
        self._bits: list[bool] | None = None
        """Those clocked since the start condition; None outside an address byte."""
        sda.add_listener(self._data_changed)
        scl.add_listener(self._clock_changed)

    def _data_changed(self, state: int, _: int) -> None:
        if state == _LOW and self._scl.value != _LOW:
            self._bits = []

    def _clock_changed(self, state: int, before: int) -> None:
        if self._bits is None or _LOW not in (state, before):
            return
        if before == _LOW:
            self._bits.append(self._sda.value != _LOW)
        elif len(self._bits) == 8:
            address = sum(bit << 6 - at for at, bit in enumerate(self._bits[:7]))
            self._sda.set_input_value(not self._is_there(address))
        elif len(self._bits) == 9:
            self._sda.set_input_value(True)
            self._bits = None
