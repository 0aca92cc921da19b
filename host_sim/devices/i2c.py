"""Lets an I2C device answer an address that is sent on bare pins.

The RP2040's I2C cannot send an address alone, so CircuitPython probes for a device on bare pins.
"""

from collections.abc import Callable


class Probe:
    def __init__(self, answers: Callable[[int], bool]) -> None:
        self._answers = answers
        self._sda = self._scl = True
        self._bits: str | None = None
        """Those since the start condition; None outside an address."""
        self.acknowledging = False
        """Whether the device holds SDA low."""

    def see(self, sda: bool, scl: bool) -> None:
        """Take the levels that the chip leaves on the lines, after either has changed."""
        if scl and self._scl and sda != self._sda:  # a start or a stop
            self._bits = None if sda else ""
        elif scl and not self._scl and self._bits is not None:
            self._bits += "01"[sda]
        elif self._scl and not scl:
            self.acknowledging = False
            if self._bits and len(self._bits) == 8:
                self.acknowledging, self._bits = self._answers(int(self._bits[:7], 2)), None
        self._sda, self._scl = sda, scl
