"""The SSD1306 OLED on I2C, at whichever of its two addresses answers."""

from __future__ import annotations

import busio
from adafruit_displayio_ssd1306 import SSD1306
from i2cdisplaybus import I2CDisplayBus

from snail.hardware import HardwareError
from snail.hardware.oled import Oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

# A transfer's first byte says what the rest are.
_COMMANDS = b"\0"
_PIXELS = b"\x40"
_SILENT = "No OLED answers at I2C address %s. Check its wires, SNAIL_PIN_SDA and SNAIL_PIN_SCL"


class OledI2c(Oled):
    def __init__(self, wiring: Wiring) -> None:
        self._i2c = busio.I2C(wiring.pin("scl"), wiring.pin("sda"), frequency=400_000)
        for address in 0x3C, 0x3D:
            self._address = address
            try:
                self._commands(b"\xe3")  # no operation
                break
            except HardwareError:
                pass
        else:
            raise HardwareError(_SILENT % "0x3C or 0x3D")
        bus = I2CDisplayBus(self._i2c, device_address=address)
        SSD1306(bus, width=128, height=64, auto_refresh=False).root_group = None
        self._commands(b"\x20\x01")  # vertical addressing: a band's own byte order

    def _write(self, transfer: bytes) -> None:
        # The lock is not kept, since displayio needs the bus for its console after a reload.
        self._i2c.try_lock()
        try:
            self._i2c.writeto(self._address, transfer)
        except OSError:
            raise HardwareError(_SILENT % ("0x%X" % self._address))
        finally:
            self._i2c.unlock()

    def _commands(self, commands: bytes) -> None:
        self._write(_COMMANDS + commands)

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        for band in spans:
            left, right = spans[band]
            self._commands(bytes((0x21, left, right - 1, 0x22, 2 * band, 2 * band + 1)))
            self._write(_PIXELS + bands[band][2 * left : 2 * right])
