"""Records what a panel shows as an animated GIF."""

from pathlib import Path

from PIL import Image

from host_sim.player import Player
from host_sim.views.look import scale_for, tinted

_SHORTEST_MS = 20  # browsers slow down a GIF whose frames are shorter
_LAST_MS = 1000


class Recorder:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._frames: list[tuple[float, Image.Image]] = []
        self._revision = -1
        self.sample()

    def sample(self) -> None:
        panel, now = self._player.rig.panel, self._player.now
        if panel.revision == self._revision:
            return
        self._revision = panel.revision
        if self._frames and now - self._frames[-1][0] < _SHORTEST_MS:
            now = self._frames.pop()[0]
        self._frames.append((now, panel.picture()))

    def save(self, path: Path) -> None:
        self.sample()
        panel = self._player.rig.panel
        scale = scale_for(panel.size, 600, 400)
        times = [round(at, -1) for at, _ in self._frames]
        ends = [*times[1:], max(times[-1] + _LAST_MS, self._player.now)]
        first, *rest = (
            tinted(picture, panel.lit, scale).quantize(2) for _, picture in self._frames
        )
        durations = [int(end - start) for start, end in zip(times, ends, strict=True)]
        first.save(path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
