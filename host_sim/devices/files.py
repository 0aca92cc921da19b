"""Which files of lib/ a panel has no use for, so that a small drive can do without them."""

import ast
import functools
from pathlib import Path

import snail.hardware
from host_sim.devices.catalog import HANDHELDS, PROFILED
from host_sim.devices.flash import ports
from snail.hardware.catalog import PANELS

_FOLDER = Path(snail.hardware.__file__).parent
_EPD = "lib/adafruit_epd/{}.py"
_EPD_BASE = {"lib/adafruit_framebuf.py", *map(_EPD.format, ("__init__", "epd", "mcp_sram"))}
_LIBRARIES = {
    "ssd1306": {"lib/adafruit_displayio_ssd1306.py"},
    "SSD1680": _EPD_BASE | {_EPD.format("ssd1680"), _EPD.format("ssd1680b")},
    "SSD1681": _EPD_BASE | {_EPD.format("ssd1681")},
    "SSD1683": _EPD_BASE | {_EPD.format("ssd1683")},
}
"""Adafruit's files, by the driver or the chip that needs them."""
_OF_REGISTERS = {"register_places", "shift_register", "stick"}
_OF_PROFILES = {"boards", "battery", "dac"} | _OF_REGISTERS
"""Modules that only a board with a profile can use."""
_GAUGE = "lib/snail/shell/gauge.py"


def unused_files(panel: str) -> set[str]:
    """Paths on the drive, as source. `panel` is a panel's name or a board's."""
    name = HANDHELDS[panel.lower()].panel if panel.lower() in HANDHELDS else panel.lower()
    if name not in PANELS:
        return set()
    every_panels = set().union(*map(_needed, PANELS))
    unused = every_panels - _needed(name) - _files_of("device")
    if panel.lower() in PROFILED:
        fitted = PROFILED[panel.lower()]
        spare = {"dac"} if fitted.port is not ports.SAMD51 else set()
        spare |= _OF_REGISTERS if fitted.settings["buttons"] == "pins" else set()
    elif name in HANDHELDS and name != "builtin":
        spare, unused = _OF_PROFILES, unused | {_GAUGE}
    else:
        spare = set()
    return unused | {f"lib/snail/hardware/{module}.py" for module in spare}


def _needed(panel: str) -> set[str]:
    fitted = PANELS[panel]
    library = _LIBRARIES.get(str(fitted.options.get("chip", fitted.driver)), set())
    return library | _files_of(fitted.driver)


@functools.cache
def _files_of(module: str) -> frozenset[str]:
    """A module of snail.hardware, its licence if it has one, and all that it imports from there."""
    files = {f"lib/snail/hardware/{path.name}" for path in _FOLDER.glob(f"{module}.*")}
    for node in ast.walk(ast.parse((_FOLDER / f"{module}.py").read_bytes())):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("snail.hardware."):
            files |= _files_of(str(node.module).rpartition(".")[2])
    return frozenset(files)
