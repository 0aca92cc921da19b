"""Turns a shape in world units into the bitmaps that are both drawn and tested for contact."""

from __future__ import annotations

from micropython import const

from snail.arcade.bodies import FINE, Sprite
from snail.arcade.description import fail
from snail.ui.bitmap import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Surface

_LARGEST = const(1024)  # pixels from a sprite's origin


class Artist:
    """Draws a game's sprites at the size that they have on this panel."""

    def __init__(self, surface: Surface, scale: float, pixel_art: bool) -> None:
        """`scale` is the pixels in a unit. In `pixel_art`, a dot of a picture is one unit."""
        self.surface = surface
        self.scale = scale
        self._enlarged = int(scale) if pixel_art else 0

    def sprite(self, where: str, spec: dict[str, Any]) -> Sprite:
        """`where` names the sprite in an error."""
        self._where = where
        if "text" in spec:
            return Sprite([self.surface.text(spec["text"])])
        if "image" in spec or "frames" in spec:
            return Sprite(self._pictures(spec))
        sprite = self._lines(spec) if "lines" in spec else self._shape(spec)
        sprite.pixel = spec.get("pixel", False)
        if sprite.pixel and "lines" in spec:
            sprite.solid = sprite.frames[0]
        return sprite

    def _pixels(self, field: str, units: float, least: int = 1) -> int:
        if abs(units * self.scale) > _LARGEST:
            fail(self._where, field, "is far larger than the screen")
        return max(least, round(units * self.scale))

    def _pictures(self, spec: dict[str, Any]) -> list[Bitmap]:
        field = "frames" if "frames" in spec else "image"
        width, height = self.surface.width, self.surface.height
        if "within" in spec:
            width, height = [self._pixels("within", side) for side in spec["within"]]
        try:
            frames = [
                self.surface.image(art, width, height, spec.get("mask", False), self._enlarged)
                for art in spec.get("frames") or [spec["image"]]
            ]
        except (OSError, ValueError) as error:
            fail(self._where, field, "cannot be shown: %s" % error)
        if len({(frame.width, frame.height) for frame in frames}) > 1:
            fail(self._where, field, "need one size")
        return frames

    def _shape(self, spec: dict[str, Any]) -> Sprite:
        if "box" in spec:
            width, height = [self._pixels("box", side) for side in spec["box"]]
            columns = [(1 << height) - 1] * width
        else:
            height = self._pixels("circle", 2 * spec["circle"])
            columns = _disc(height)
        solid = self.surface.bitmap(columns, height)
        drawn = self.surface.bitmap(_outline(columns), height) if spec.get("hollow") else solid
        sprite = Sprite([drawn])
        if "circle" in spec:
            sprite.solid = solid
        return sprite

    def _lines(self, spec: dict[str, Any]) -> Sprite:
        lines = [[self._pixels("lines", n, -_LARGEST) for n in line] for line in spec["lines"]]
        pen = self._pixels("thickness", spec.get("thickness", 0))
        xs = [line[i] for line in lines for i in range(0, len(line), 2)]
        ys = [line[i] for line in lines for i in range(1, len(line), 2)]
        left, top = min(xs), min(ys)
        width, height = max(xs) - left + pen, max(ys) - top + pen
        bands = [bytearray(2 * width) for _ in range(0, height, 16)]
        for line in lines:
            for i in range(0, len(line) - 2, 2):
                x, y, x2, y2 = line[i : i + 4]
                steps = max(abs(x2 - x), abs(y2 - y), 1)
                for step in range(steps + 1):
                    # round() takes halves to the even side, so a mirrored shape stays symmetrical.
                    column = round(x + (x2 - x) * step / steps) - left
                    _fill_square(bands, column, round(y + (y2 - y) * step / steps) - top, pen)
        # One band at a time, so that a large picture is never in RAM twice.
        strips = [int.from_bytes(bands.pop(0), "little") for _ in range(len(bands))]
        sprite = Sprite([Bitmap(strips, width, height)])
        sprite.left, sprite.top = left * FINE - pen * FINE // 2, top * FINE - pen * FINE // 2
        return sprite


def _fill_square(bands: list[bytearray], left: int, top: int, side: int) -> None:
    for y in range(top, top + side):
        for x in range(left, left + side):
            bands[y >> 4][2 * x + (y >> 3 & 1)] |= 1 << (y & 7)


def _disc(size: int) -> list[int]:
    """Its columns of bits, with the top pixel in bit 0."""
    columns = []
    for x in range(size):
        chord = (size * size - (2 * x + 1 - size) ** 2) ** 0.5
        blank = int((size + 1 - chord) / 2)
        columns.append((1 << size - blank) - (1 << blank))
    return columns


def _outline(columns: list[int]) -> list[int]:
    """The shape without the pixels that have ink on all four sides."""
    beside = zip([0] + columns, columns, columns[1:] + [0])
    return [ink ^ (ink & ink << 1 & ink >> 1 & left & right) for left, ink, right in beside]
