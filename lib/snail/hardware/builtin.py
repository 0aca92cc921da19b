"""Any display that displayio drives, such as a board's own `board.DISPLAY`.

The bitmap holds the frame transposed, a row for each column, so a band's bytes are read straight
into it. displayio transposes it back as it sends.
"""

from __future__ import annotations

import io

import bitmaptools
import board
import displayio

from snail.hardware import HardwareError
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring


def start(wiring: Wiring) -> Panel:
    display = getattr(board, "DISPLAY", None)
    if not hasattr(display, "root_group"):  # a released display is back only after a reset
        raise HardwareError("This board has no display of its own. Reset it, or set SNAIL_PANEL")
    return Paper(display) if hasattr(display, "time_to_refresh") else Lit(display, wiring)


def _command(hexadecimal: str) -> int | None:
    return int(hexadecimal, 16) & 0xFF if hexadecimal else None


class Displayio(Panel):
    def __init__(self, display: Any) -> None:
        self._display = display
        self.width, self.height = display.width, display.height
        self._upright = display.rotation
        self._bitmap = displayio.Bitmap((self.height + 15) & -16, self.width, 2)
        palette = displayio.Palette(2)
        palette[self.lit], palette[not self.lit] = 0xFFFFFF, 0
        self._tiles = displayio.TileGrid(self._bitmap, pixel_shader=palette)
        self._tiles.transpose_xy = True
        self._group = displayio.Group()
        self._group.append(self._tiles)
        display.root_group = self._group

    def _copy(self, pixels: bytearray, band: int, left: int, right: int) -> None:
        piece = displayio.Bitmap(16, right - left, 2)
        bitmaptools.readinto(piece, io.BytesIO(memoryview(pixels)[2 * left : 2 * right]), 1)
        bitmaptools.blit(self._bitmap, piece, 16 * band, left)

    def turn(self, turned: bool) -> None:
        if turned != self.turned:
            self.turned = turned
            self._display.rotation = (self._upright + 180 * turned) % 360
            # Only a new root group makes displayio redraw every pixel.
            self._display.root_group = None
            self._display.root_group = self._group

    def close(self) -> None:
        self._display.rotation = self._upright


class Lit(Displayio):
    """An LCD or an OLED."""

    def __init__(self, display: Any, wiring: Wiring) -> None:
        display.auto_refresh = False
        super().__init__(display)
        self._on_command = _command(wiring.values["display_on"])
        self._off_command = _command(wiring.values["display_off"])
        self._brightness = 1.0
        try:
            display.brightness = 1.0
            self.dimmable = True
        except (AttributeError, RuntimeError):
            pass

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        # A bitmap has one dirty rectangle, so two small changes far apart are sent one by one.
        # The first refresh sends every pixel whatever is dirty, so a whole frame goes at once.
        one_by_one = len(spans) < len(bands)
        for band in spans:
            self._copy(bands[band], band, *spans[band])
            if one_by_one:
                self._display.refresh()
        if not one_by_one:
            self._display.refresh()

    def dim(self, level: int) -> None:
        self._brightness = (0.05, 0.2, 0.45, 0.75, 1.0)[level - 1]
        self._light(self._brightness)

    def _light(self, brightness: float) -> None:
        if self.dimmable:
            self._display.brightness = brightness

    def sleep(self, asleep: bool) -> None:
        """displayio cannot switch a display off. With no command known, it is made black."""
        self._light(0 if asleep else self._brightness)
        command = self._off_command if asleep else self._on_command
        if command is not None:
            self._display.bus.send(command, b"")
        else:
            self._tiles.hidden = asleep
            self._display.refresh()

    def close(self) -> None:
        super().close()
        self._light(1.0)


class Paper(Displayio):
    """E-paper, with the board's own waveform and its least time between refreshes."""

    lit = False
    _refresh_wanted = False

    def ready(self, now: int) -> bool:
        display = self._display
        if display.busy or display.time_to_refresh:
            return False
        if self._refresh_wanted:
            self._refresh_wanted = False
            display.refresh()
            return False
        return True

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        for band in spans:
            self._copy(bands[band], band, *spans[band])
        self._refresh_wanted = True
        self.ready(0)
