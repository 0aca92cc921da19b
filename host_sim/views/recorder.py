"""Records what a panel shows as an animated GIF."""

import shutil
import tempfile
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from host_sim.player import Player
from host_sim.views.look import colours, scale_for

_SHORTEST_MS = 20  # browsers slow down a GIF whose frames are shorter
_LONGEST_MS = 600_000  # a GIF counts a frame's hundredths of a second in 16 bits
_LAST_MS = 1000
_LEAVE_IN_PLACE = 1  # the disposal method by which the next frame is drawn over this one
_TRAILER = b";"


class Recorder:
    """Each frame goes to a temporary file once its length is known, so memory does not grow."""

    def __init__(self, player: Player) -> None:
        self._player = player
        panel = player.rig.panel
        self._scale = scale_for(panel.size, 600, 400)
        self._revision = panel.revision
        self._written: Image.Image | None = None
        """The last picture that is in the file."""
        self._showing, self._since = panel.picture(), player.now
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (`save` closes it)
        header, _ = GifImagePlugin.getheader(self._enlarged(self._showing), info={"loop": 0})
        self._file.writelines(header)

    def sample(self) -> None:
        panel, now = self._player.rig.panel, self._player.now
        if panel.revision == self._revision:
            return
        self._revision, picture = panel.revision, panel.picture()
        if now - self._since >= _SHORTEST_MS and picture.tobytes() != self._showing.tobytes():
            self._write_until(now)
        self._showing = picture

    def save(self, path: Path) -> None:
        """End the recording."""
        self.sample()
        self._write_until(max(self._since + _LAST_MS, self._player.now))
        with self._file, path.open("wb") as gif:
            self._file.seek(0)
            shutil.copyfileobj(self._file, gif)
            gif.write(_TRAILER)

    def _write_until(self, end: float) -> None:
        ms = int(round(end, -1) - round(self._since, -1))
        while ms > 0:
            box = self._changed_box()
            parts = GifImagePlugin.getdata(
                self._enlarged(self._showing.crop(box)),
                (box[0] * self._scale, box[1] * self._scale),
                duration=min(ms, _LONGEST_MS),
                disposal=_LEAVE_IN_PLACE,
            )
            self._file.writelines(parts)
            parts.clear()  # Pillow keeps the list until Python next collects garbage
            self._written, ms = self._showing, ms - _LONGEST_MS
        self._since = end

    def _changed_box(self) -> tuple[int, int, int, int]:
        if self._written is None:
            return 0, 0, *self._showing.size
        return ImageChops.logical_xor(self._written, self._showing).getbbox() or (0, 0, 1, 1)

    def _enlarged(self, picture: Image.Image) -> Image.Image:
        indexes = picture.convert("L").point([0] + [1] * 255)
        size = picture.width * self._scale, picture.height * self._scale
        large = indexes.resize(size, Image.Resampling.NEAREST)
        dark, light = colours(self._player.rig.panel.lit)
        large.putpalette(dark + light)
        return large
