"""Starts the hardware: reads the settings, and brings up the panel and the buttons."""

from __future__ import annotations

import board
import displayio
from micropython import const

from snail.hardware import HardwareError, settings
from snail.hardware.buttons import Buttons
from snail.hardware.wiring import Wiring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    from snail.hardware.battery import Battery
    from snail.hardware.buttons import Scanner
    from snail.hardware.panel import Panel

ONLY_TO_START = (
    "snail.hardware.settings",
    "snail.hardware.catalog",
    "snail.hardware.boards",
    "snail.hardware.wiring",
    "snail.hardware.device",
    "snail.hardware.epd",
    "snail.hardware.st7789",
    "adafruit_displayio_ssd1306",
    "adafruit_framebuf",
    "adafruit_epd.epd",
    "adafruit_epd.mcp_sram",
    "adafruit_epd.ssd1680",
    "adafruit_epd.ssd1680b",
    "adafruit_epd.ssd1681",
    "adafruit_epd.ssd1683",
    "adafruit_epd",
)
"""The modules that can be unloaded once `start` has returned, to give their RAM back."""

_MOST_WARNINGS = const(5)


class Device:
    def __init__(self, wiring: Wiring, panel: Panel, warnings: list[str]) -> None:
        self._wiring = wiring
        self.panel = panel
        self.warnings = warnings
        """What is wrong with the settings, but does not stop the board."""
        self.start_app = wiring.values["start"]
        self.link_pins = wiring.values["tx"], wiring.values["rx"]
        self.zone = wiring.values["utc_offset"]
        self.trace = wiring.values["trace"] == "1"

    def start_buttons(self) -> Buttons:
        """This is a step of its own, so that its HardwareError can be shown on the panel."""
        try:
            scanner: Scanner = _driver(self._wiring.scanner_module()).start(self._wiring)
            if not scanner.has_back:
                from snail.hardware.long_press import LongPresses  # few boards need it

                scanner = LongPresses(scanner)
            return Buttons(scanner)
        except (ImportError, ValueError) as error:
            raise _explained("buttons", error)

    def speaker_pin(self) -> Pin | None:
        """A mistake in its setting is only a warning, since all else works without sound."""
        try:
            return self._wiring.optional_pin("speaker")
        except HardwareError as error:
            self.warnings.append("%s." % error)
            return None

    def battery(self) -> Battery | None:
        """Only a board's profile can give it one. A mistake in its settings is a warning."""
        wiring = self._wiring
        if wiring.values.get("battery", "none").lower() == "none":
            return None
        from snail.hardware.battery import Battery  # few boards need it

        try:
            divider = int(wiring.choice("battery_divider", ("1", "2", "3")))
            is_lipo = wiring.choice("battery_kind", ("lipo", "other")) == "lipo"
            return Battery(wiring.pin("battery"), divider, is_lipo)
        except HardwareError as error:
            self.warnings.append("%s." % error)
            return None


def start() -> Device:
    """Raises HardwareError if the panel cannot start."""
    warnings: list[str] = []
    try:
        wiring = Wiring(settings.read(warnings), board, warnings)
        for warning in warnings:
            print(warning)  # a misspelt key may be the very reason that the screen stays dark
        _hold_power_on(wiring.values["latch"])
        fitted = wiring.panel_type
        if fitted.driver not in ("builtin", "lcd"):
            displayio.release_displays()  # it keeps a display's pins across a reload
        panel: Panel = _driver(fitted.driver).start(wiring, **fitted.options)
    except (ImportError, ValueError, RuntimeError) as error:
        raise _explained("display", error)
    return Device(wiring, panel, warnings[:_MOST_WARNINGS])


def _driver(name: str) -> Any:
    """A module that the catalog names. Only those of the fitted hardware are ever loaded."""
    return __import__("snail.hardware." + name, None, None, ("start",))


def _hold_power_on(latch: str) -> None:
    """On its battery, a board with a latch stays on only while that output is high."""
    output = getattr(board, latch, None)
    if output is not None and hasattr(output, "value"):
        output.value = True


def _explained(part: str, error: Exception) -> HardwareError:
    if isinstance(error, ImportError):
        return HardwareError("%s. Run `snail install` again, to put it on the drive" % error)
    return HardwareError(
        "The %s cannot start: %s. Check the wires and settings.toml" % (part, error)
    )
