"""What the 128 x 64 OLED controllers share."""

from __future__ import annotations

from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourwire import FourWire

    from snail.hardware.i2c import I2cBus

_CONTRASTS = 1, 40, 110, 190, 255


class Oled(Panel):
    width = 128
    height = 64
    dimmable = True

    def __init__(self, bus: FourWire | I2cBus) -> None:
        self.send = bus.send
        """Sends one command byte, and then some bytes of pixels."""

    def send_commands(self, commands: bytes) -> None:
        """These controllers take a command's arguments as command bytes too."""
        for command in commands:
            self.send(command, b"")

    def turn(self, turned: bool) -> None:
        self.turned = turned
        self.send_commands(b"\xa0\xc0" if turned else b"\xa1\xc8")  # column order, row order

    def dim(self, level: int) -> None:
        self.send_commands(bytes((0x81, _CONTRASTS[level - 1])))
