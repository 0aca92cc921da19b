"""An OLED's I2C bus, with the same `send` as displayio's FourWire has for SPI."""

from __future__ import annotations

import busio
from micropython import const

from snail.hardware import HardwareError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring

# A transfer's first byte says what the rest are.
_COMMANDS = const(0x00)
_PIXELS = const(0x40)
_NO_OPERATION = const(0xE3)
_SILENT = "No OLED answers at I2C address %s. Check its wires, SNAIL_PIN_SDA and SNAIL_PIN_SCL"


class I2cBus:
    """It finds the OLED at whichever of its two addresses answers."""

    def __init__(self, wiring: Wiring) -> None:
        self.i2c = busio.I2C(wiring.pin("scl"), wiring.pin("sda"), frequency=400_000)
        self._transfer = bytearray(257)  # the first byte, and a whole band
        for self.address in 0x3C, 0x3D:
            try:
                self.send(_NO_OPERATION, b"")
                return
            except HardwareError:
                pass
        raise HardwareError(_SILENT % "0x3C or 0x3D")

    def send(self, command: int, pixels: bytes | bytearray | memoryview) -> None:
        transfer = self._transfer
        # The lock is not kept, since displayio needs the bus for its console after a reload.
        self.i2c.try_lock()
        try:
            transfer[0], transfer[1] = _COMMANDS, command
            self.i2c.writeto(self.address, transfer, end=2)
            if pixels:
                end = 1 + len(pixels)
                transfer[0], transfer[1:end] = _PIXELS, pixels
                self.i2c.writeto(self.address, transfer, end=end)
        except OSError:
            raise HardwareError(_SILENT % ("0x%X" % self.address))
        finally:
            self.i2c.unlock()
