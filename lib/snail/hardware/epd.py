"""The bus of an e-ink panel, and bringing the panel up with Adafruit's driver."""

from __future__ import annotations

import sys
import time

import busio
from digitalio import DigitalInOut

from snail.hardware import HardwareError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from circuitpython_typing import ReadableBuffer

    from snail.hardware.wiring import Wiring

STUCK = "The e-ink panel stays BUSY. Check its cable, SNAIL_PIN_BUSY and SNAIL_PANEL"


class Link:
    def __init__(self, wiring: Wiring, chip: str, width: int, height: int) -> None:
        pin = wiring.pin
        self._spi = busio.SPI(pin("sck"), pin("mosi"))
        self._cs, self._dc = DigitalInOut(pin("cs")), DigitalInOut(pin("dc"))
        self._reset, self.busy = DigitalInOut(pin("reset")), DigitalInOut(pin("busy"))
        self._byte = bytearray(1)
        self._start: list[tuple[int, bytes]] = []
        self._bring_up(chip, width, height)
        # The driver has done its work, and holds 35 to 57 KB.
        for name in list(sys.modules):
            if name.startswith("adafruit_epd") or name == "adafruit_framebuf":
                del sys.modules[name]
        self._spi.try_lock()
        self._spi.configure(baudrate=16_000_000)

    def _bring_up(self, chip: str, width: int, height: int) -> None:
        link = self
        module = __import__("adafruit_epd." + chip.lower(), None, None, ("*",))

        class Driver(getattr(module, "Adafruit_" + chip)):  # type: ignore[misc]
            """Notes what it sends, for `wake`; waits no longer than the datasheet asks."""

            def command(self, cmd: int, data: bytearray | None = None, end: bool = True) -> None:
                link._start.append((cmd, bytes(data or b"")))
                super().command(cmd, data, end)

            def hardware_reset(self) -> None:
                link._pulse()

            def busy_wait(self) -> None:
                link.wait()

        pins = {"cs_pin": self._cs, "dc_pin": self._dc, "rst_pin": self._reset}
        Driver(width, height, self._spi, sramcs_pin=None, busy_pin=self.busy, **pins).power_up()

    def _pulse(self) -> None:
        for level in False, True:
            self._reset.value = level
            time.sleep(0.01)

    def wait(self) -> None:
        """Wait out a reset, or a refresh that a reload interrupted."""
        for _ in range(2500):
            if not self.busy.value:
                return
            time.sleep(0.002)
        raise HardwareError(STUCK)

    def wake(self) -> None:
        """Leave deep sleep, which takes a reset and so the driver's set-up again."""
        self._pulse()
        for command, data in self._start:
            self.wait()
            self.send(command, data)

    def send(self, command: int, data: ReadableBuffer = b"") -> None:
        self._byte[0] = command
        self._dc.value = False
        self._cs.value = False
        self._spi.write(self._byte)
        self._dc.value = True
        self._spi.write(data)
        self._cs.value = True
