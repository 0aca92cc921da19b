"""The handhelds that can be simulated: a board, and the panel that is fitted to it.

These facts are kept apart from the firmware's own tables on purpose, so that a wrong pin or size
there shows up as a wrong picture here.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from host_sim.devices import boards
from host_sim.devices.boards import BUTTONS, Board
from host_sim.devices.controller import Clock, Controller
from host_sim.devices.sh1106 import Sh1106
from host_sim.devices.ssd16xx import Glass, Ssd16xx
from host_sim.devices.ssd1306 import Ssd1306
from host_sim.devices.st7789 import St7789
from host_sim.devices.uc8151 import Uc8151
from host_sim.errors import UserError

__all__ = ["BUTTONS", "HANDHELDS", "LAYOUTS", "PROFILED", "Handheld", "handheld"]


@dataclass(frozen=True)
class Handheld:
    controller: Callable[[Clock], Controller]
    board: Board = boards.PICO

    @property
    def board_id(self) -> str:
        return self.board.id

    @property
    def pins(self) -> Mapping[str, int]:
        return self.board.pins

    @property
    def wires(self) -> Mapping[str, int]:
        return self.board.wires


def _eink(size: tuple[int, int], ram_bytes: int, full_ms: int, partial_ms: int) -> Handheld:
    return Handheld(partial(Ssd16xx, Glass(size, ram_bytes, full_ms, partial_ms)))


# Waveform times are those that the GxEPD2 library declares for Good Display's panels.
HANDHELDS = {
    "oled": Handheld(Ssd1306),
    "eink29": _eink((296, 128), 22, 1750, 400),
    "eink213": _eink((250, 122), 22, 1700, 500),
    "eink154": _eink((200, 200), 25, 2000, 500),
    "eink42": _eink((300, 400), 50, 1200, 400),
    "oled-i2c": Handheld(Ssd1306, boards.PICO_I2C),
}
PROFILED = {
    "thinkink": Handheld(HANDHELDS["eink213"].controller, boards.THINKINK),
    "macropad": Handheld(Sh1106, boards.MACROPAD),
    "picosystem": Handheld(St7789, boards.PICOSYSTEM),
    "badger": Handheld(Uc8151, boards.BADGER),
}
"""The boards that the firmware knows by their id, with no settings."""
HANDHELDS |= PROFILED | {"builtin": PROFILED["macropad"]}

LAYOUTS = ("oled", "eink29", "eink213", "eink154", "eink42", "picosystem")
"""One handheld for each size of screen. Any other draws the same frames as one of these."""


def handheld(panel: str) -> Handheld:
    try:
        return HANDHELDS[panel.lower()]
    except KeyError:
        raise UserError(f"There is no panel {panel!r}. Use {', '.join(HANDHELDS)}.") from None
