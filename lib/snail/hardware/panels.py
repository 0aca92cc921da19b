"""Starts any panel but the default one, and says why a panel does not start."""

from __future__ import annotations

import displayio

from snail.hardware import HardwareError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring

_DRIVERS = {
    "oled-i2c": ("oled_i2c", "OledI2c"),
    "eink29": ("ssd16xx", "Ssd16xx", "SSD1680", 296, 128),
    "eink213": ("ssd16xx", "Ssd16xx", "SSD1680", 250, 122),
    "eink154": ("ssd16xx", "Ssd16xx", "SSD1681", 200, 200),
    "eink42": ("ssd16xx", "Ssd16xx", "SSD1683", 300, 400),
    "uc8151": ("uc8151", "Uc8151"),
    "builtin": ("builtin", "start"),
}
"""For each panel: a module of this package, what to call in it, and further arguments."""


def start(wiring: Wiring) -> Panel:
    name = wiring.values["panel"].lower()
    if name not in _DRIVERS:
        from snail.hardware.boards import panel_of

        wiring.values["panel"] = panel_of(name)
        name = wiring.choice("panel", ("oled",) + tuple(sorted(_DRIVERS)))
    if name != "builtin":
        displayio.release_displays()
    driver = _DRIVERS[name]
    module = __import__("snail.hardware.%s" % driver[0], None, None, ("*",))
    panel: Panel = getattr(module, str(driver[1]))(wiring, *driver[2:])
    return panel


def explain(error: Exception) -> HardwareError:
    if isinstance(error, ImportError):
        return HardwareError("%s. Copy all of lib/ from `snail build`" % error)
    return HardwareError("The display cannot start: %s. Check its wires and settings.toml" % error)
