"""Has a chip's driver from `adafruit_epd` bring a panel up, without the rest of that library.

Its base class, frame buffers and sister drivers are three quarters of the source to compile, and
none has a part in `power_up`. While the driver is imported, a stand-in takes their place.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.hardware.eink import Eink

_LEFT_OUT = ("adafruit_framebuf", "adafruit_epd.epd", "adafruit_epd.ssd1680b")


def _nothing(*_: Any, **__: Any) -> None:
    pass


def bring_up(panel: Eink, chip: str) -> list[tuple[int, bytes]]:
    """Give the commands that the driver sent, since waking the panel takes them again."""
    sent = []

    class Base:
        """The driver's way to the panel. It also plays an SRAM, so no frame is allocated."""

        get_view = set_black_buffer = set_color_buffer = _nothing

        def __init__(self, width: int, height: int, *_: Any) -> None:
            self._width, self._height, self.sram = width, height, self
            self.hardware_reset = panel.reset

        def command(self, command: int, data: bytes = b"") -> None:
            sent.append((command, bytes(data)))
            panel.send(command, data)

    class StandIn:
        Adafruit_EPD = Base
        Adafruit_SSD1680B = FrameBuffer = MHMSB = _nothing

    name = "adafruit_epd." + chip.lower()
    modules: dict[str, Any] = sys.modules
    try:
        for left_out in _LEFT_OUT:
            modules[left_out] = StandIn
        make = getattr(__import__(name, None, None, ("*",)), "Adafruit_" + chip)
    finally:
        for used in _LEFT_OUT + (name, "adafruit_epd"):
            modules.pop(used, None)
    pins = dict.fromkeys(("cs_pin", "dc_pin", "sramcs_pin", "rst_pin", "busy_pin"), True)
    driver = make(panel.height, panel.width, None, **pins)
    driver.busy_wait = panel.wait  # the driver's own would wait for ever
    driver.power_up()
    return sent
