"""The firmware's driver for a panel that is a canvas on the page."""

from __future__ import annotations

from host_sim.web.board import page
from snail.hardware.eink import Eink
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring


def start(wiring: Wiring, width: int, height: int, full_ms: int, partial_ms: int) -> Panel:
    if full_ms:
        return Paper(wiring, width, height, full_ms, partial_ms)
    return Lit(width, height)


def _send(panel: Panel, bands: list[bytearray], ms: int = 0, full: bool = False) -> None:
    pixels = b"".join([bytes(band) for band in bands])
    page.send("frame", pixels, turned=panel.turned, ms=ms, full=full)


class Lit(Panel):
    dimmable = True

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._level = 0

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        _send(self, bands)

    def dim(self, level: int) -> None:
        self._level = level
        self.sleep(False)

    def sleep(self, asleep: bool) -> None:
        page.send("light", level=0 if asleep else self._level)


class Paper(Eink):
    """The firmware's own e-ink logic chooses each refresh, and waits for BUSY to fall."""

    busy_level = True
    deep_sleep = 0, b""
    set_up = ()

    def __init__(
        self, wiring: Wiring, width: int, height: int, full_ms: int, partial_ms: int
    ) -> None:
        super().__init__(wiring, width, height)
        self.full_ms, self.partial_ms = full_ms, partial_ms
        self._busy_until = 0.0
        busy: Any = wiring.pin("busy")
        busy.sense = lambda: page.clock.ms < self._busy_until

    def write(self, spans: Spans, as_shown: bool) -> None:
        """The page gets the whole frame with each refresh."""

    def refresh(self, spans: Spans, full: bool) -> None:
        ms = self.full_ms if full else self.partial_ms
        self._busy_until = int(page.clock.ms) + ms  # the firmware counts whole milliseconds
        _send(self, self.bands, ms, full)
