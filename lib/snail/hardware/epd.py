"""SSD16xx panels whose own memory holds both waveforms. `adafruit_epd` brings them up.

That library has no partial refresh, so it carries no frames, and is unloaded after start-up.
"""

from __future__ import annotations

from snail.hardware.ssd16xx import Ssd16xx

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

_INTERNAL_THERMOMETER = 0x18, b"\x80"  # the temperature picks the waveform


def start(wiring: Wiring, chip: str, width: int, height: int) -> Panel:
    panel = Ssd16xx(wiring, chip, width, height)
    commands: list[tuple[int, bytes]] = []

    class Recorder(_driver_class(chip)):  # type: ignore[misc]
        """Notes the commands that power the chip up, since they are needed again at each wake.

        The library's own reset is too long for Waveshare's boards, and its wait has no time limit.
        """

        def command(self, command: int, data: bytes = b"", end: bool = True) -> None:
            commands.append((command, bytes(data)))

        def hardware_reset(self) -> None:
            pass

        def busy_wait(self) -> None:
            pass

    # The driver allocates two frames. It is told of a panel that has all the gates but only 8
    # sources, which keeps them tiny. Every write sets its own window, so nothing else changes.
    size = (width, 8) if chip == "SSD1681" else (8, width)
    pins = {"cs_pin": panel.cs, "dc_pin": panel.dc, "rst_pin": None, "busy_pin": None}
    Recorder(size[0], size[1], panel.spi, sramcs_pin=None, **pins).power_up()

    panel.set_up = commands + [_INTERNAL_THERMOMETER]
    panel.take_bus()
    panel.restart()
    return panel


def _driver_class(chip: str) -> Any:
    """Only the fitted chip's driver is loaded."""
    if chip == "SSD1680":
        from adafruit_epd.ssd1680 import Adafruit_SSD1680

        return Adafruit_SSD1680
    if chip == "SSD1681":
        from adafruit_epd.ssd1681 import Adafruit_SSD1681

        return Adafruit_SSD1681
    from adafruit_epd.ssd1683 import Adafruit_SSD1683

    return Adafruit_SSD1683
