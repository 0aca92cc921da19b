"""What a small drive has in place of snail/hardware/epd.py and of 16 KB of Adafruit's library.

That module only notes the commands with which `adafruit_epd` powers a panel up. Here they are,
noted already. tests/usb/test_small_drive.py holds them to what the installed library sends.
"""

from __future__ import annotations

from binascii import unhexlify

from snail.hardware.ssd16xx import Ssd16xx

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

_POWER_UP = {  # by the panel's width: each command with its data, in hexadecimal
    296: "12 01270100 1103 2c36 0317 04410032 440000 4500002701 3c05 4e00 4f0000 1880",
    250: "12 01f90000 1103 2c36 0317 04410032 440000 450000f900 3c05 4e00 4f0000 1880",
    200: "12 01c70000 1103 440000 4500000700 3c05 1880 1880",
    300: "12 3c05 1880 1103 440000 4500002b01 4e00 4f0000 012b0100 1880",
}


def start(wiring: Wiring, chip: str, width: int, height: int) -> Panel:
    panel = Ssd16xx(wiring, chip, width, height)
    panel.set_up = [(sent[0], sent[1:]) for sent in map(unhexlify, _POWER_UP[width].split())]
    panel.take_bus()
    panel.restart()
    return panel
