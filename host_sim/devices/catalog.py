"""The handhelds that can be simulated: a board, a panel, and the wires between them.

These facts are kept apart from the firmware's own tables on purpose, so that a wrong pin or size
there shows up as a wrong picture here.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from host_sim.devices.controller import Clock, Controller
from host_sim.devices.ssd16xx import Glass, Ssd16xx
from host_sim.devices.ssd1306 import Ssd1306
from host_sim.errors import UserError

BUTTONS = ("up", "down", "left", "right", "ok", "back")

PICO_PINS = {f"GP{n}": n for n in (*range(23), 25, 26, 27, 28)} | {"LED": 25}
PICO_WIRES = {"sck": 18, "mosi": 19, "cs": 17, "dc": 20, "reset": 21, "busy": 22}
PICO_WIRES |= {button: 2 + n for n, button in enumerate(BUTTONS)}


@dataclass(frozen=True)
class Handheld:
    controller: Callable[[Clock], Controller]
    board_id: str = "raspberry_pi_pico"
    pins: Mapping[str, int] = field(default_factory=lambda: PICO_PINS)
    """The names in the `board` module, and their GPIO numbers."""
    wires: Mapping[str, int] = field(default_factory=lambda: PICO_WIRES)
    """The GPIO of each button and panel line."""


def _eink(size: tuple[int, int], ram_bytes: int, full_ms: int, partial_ms: int) -> Handheld:
    return Handheld(partial(Ssd16xx, Glass(size, ram_bytes, full_ms, partial_ms)))


# Waveform times are those that the GxEPD2 library declares for Good Display's panels.
HANDHELDS = {
    "oled": Handheld(Ssd1306),
    "eink29": _eink((296, 128), 22, 1750, 400),
    "eink213": _eink((250, 122), 22, 1700, 500),
    "eink154": _eink((200, 200), 25, 2000, 500),
    "eink42": _eink((300, 400), 50, 1200, 400),
}


def handheld(panel: str) -> Handheld:
    try:
        return HANDHELDS[panel.lower()]
    except KeyError:
        raise UserError(f"There is no panel {panel!r}. Use {', '.join(HANDHELDS)}.") from None
