"""The SPI bus of an OLED or an LCD."""

from __future__ import annotations

import busio
from fourwire import FourWire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring


_in_use: list[busio.SPI] = []
"""A FourWire with no displayio display on it does not keep its SPI from the garbage collector."""


def spi_bus(wiring: Wiring) -> FourWire:
    """Making the bus also resets the controller, if RESET is wired."""
    hertz = wiring.spi_hertz()
    sck, mosi, cs, dc = [wiring.pin(role) for role in ("sck", "mosi", "cs", "dc")]
    reset = wiring.optional_pin("reset")
    spi = busio.SPI(sck, mosi)
    _in_use.append(spi)
    return FourWire(spi, command=dc, chip_select=cs, reset=reset, baudrate=hertz)
