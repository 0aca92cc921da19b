"""`board.DISPLAY`: what CircuitPython sets up on a board with a display of its own."""

from dataclasses import dataclass, field
from typing import Any

from host_sim.devices.rig import Rig
from host_sim.simulator import blinka, busio
from host_sim.simulator.pins import Pin


@dataclass(frozen=True)
class _Display:
    start: bytes
    """Those commands of the board's own sequence that the controller's model acts on."""
    options: dict[str, Any] = field(default_factory=dict)


_DISPLAYS = {
    "SH1106": _Display(
        b"\xa1\0\xc8\0\xaf\0",
        {"colstart": 2, "color_depth": 1, "grayscale": True, "pixels_in_byte_share_row": False}
        | {"brightness_command": 0x81, "data_as_commands": True, "SH1107_addressing": True},
    ),
    "ST7789": _Display(b"\x3a\1\5\x21\0\x11\0\x29\0"),
    "ST7735": _Display(b"\x11\0\x36\1\xa0\x3a\1\5\x29\0"),
}


def built_in(rig: Rig) -> Any:
    """The board's display under Blinka's displayio, or None if it has none."""
    display = _DISPLAYS.get(rig.handheld.screen)
    if display is None:
        return None
    pin = {role: Pin(gpio) for role, gpio in rig.handheld.wires.items()}
    spi = busio.SPI(pin["sck"], pin["mosi"])
    bus = blinka.module("fourwire").FourWire(
        spi, command=pin["dc"], chip_select=pin["cs"], reset=pin["reset"]
    )
    width, height = rig.panel.size
    light = rig.handheld.pins.get(rig.handheld.settings["backlight"])
    options = display.options | {"backlight_pin": None if light is None else Pin(light)}
    made = blinka.module("busdisplay").BusDisplay(
        bus, display.start, width=width, height=height, **options
    )
    if display.options.get("SH1107_addressing"):
        # Blinka's own drops the upper four bits of the column, where CircuitPython sends them.
        def address(area: Any) -> None:
            column = area.x1 + display.options["colstart"]
            for command in 0x10 | column >> 4, column & 15, 0xB0 | area.y1 >> 3:
                bus.send(command, b"")

        made._core.set_region_to_update = address
    return made
