"""What the e-ink controller models share: glass that keeps its picture and is slow to change."""

from PIL import Image, ImageChops

from host_sim.devices.controller import Clock, Controller
from host_sim.devices.proven import Proven

_FLASH_PHASES = 6


class Epaper(Controller):
    def __init__(self, size: tuple[int, int], clock: Clock, proven: Proven) -> None:
        super().__init__(size, clock, proven)
        self.refreshes: list[str] = []
        """Each refresh so far: "full" or "partial"."""
        self.powered = False
        """Whether the high voltages that drive the glass are on."""
        self._shown = self._before = Image.new("1", size, 255)
        self._refreshing = (0.0, 0.0)

    def picture(self) -> Image.Image:
        return self._shown.copy()

    def glimpse(self) -> Image.Image:
        start, end = self._refreshing
        if self.clock() >= end:
            return self.picture()
        progress = (self.clock() - start) / (end - start)
        if self.refreshes[-1] == "partial":
            return self._before.copy() if progress < 0.5 else self.picture()
        phase = int(progress * _FLASH_PHASES)
        if phase == 0:
            return ImageChops.invert(self._before)
        if phase == _FLASH_PHASES - 1:
            return self.picture()
        return Image.new("1", self.size, 255 * (phase % 2))

    def _ignores(self, what: str) -> bool:
        if self.asleep or self.busy:
            self.abuses.append(f"{what} sent while {'asleep' if self.asleep else 'busy'}")
        return self.asleep or self.busy

    def _refresh(self, kind: str, ms: float, driven: Image.Image, white: Image.Image) -> None:
        """Pixels that the waveform does not drive stay as they are, right or wrong."""
        self._before, self._shown = self._shown, Image.composite(white, self._shown, driven)
        self.refreshes.append(kind)
        self.busy_until = self.clock() + ms
        self._refreshing = self.clock(), self.busy_until
        self.revision += 1
