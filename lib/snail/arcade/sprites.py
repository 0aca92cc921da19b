"""Turns a shape in world units into the bitmaps that are both drawn and tested for contact."""

from __future__ import annotations

from micropython import const

from snail.arcade.description import fail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from snail import Bitmap, Surface

FINE = 256
"""Positions and sizes are whole 256ths of a pixel, so that touching is exact on any board."""

_LARGEST = const(1024)  # pixels from a sprite's origin
_TALLEST_COPIED = const(64)  # rows of a sprite that keeps its columns beside its bitmap, for speed


class Box:
    """A rectangle in fine units. `left` and `top` lead from an object's `at` to its corner."""

    pixel = False
    """Whether it collides by its pixels, and not as a rectangle."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.left, self.top = -width // 2, -height // 2


class _Columns:
    """It reads like the list of a bitmap's columns, slowly, and takes no RAM."""

    def __init__(self, bitmap: Bitmap) -> None:
        self._bitmap = bitmap

    def __len__(self) -> int:
        return self._bitmap.width

    def __getitem__(self, x: int) -> int:
        if x >= self._bitmap.width:
            raise IndexError
        column = 0
        for number, strip in enumerate(self._bitmap.strips):
            column |= (strip >> 16 * x & 0xFFFF) << 16 * number
        return column


class Sprite(Box):
    columns: Any = ()
    """What a pixel test takes to be solid. Most sprites never meet one."""

    def __init__(
        self, where: str, spec: dict[str, Any], surface: Surface, scale: float, pixel_art: bool
    ) -> None:
        """`scale` is the pixels in a unit. In `pixel_art`, a dot of a picture is one unit."""
        self._where, self._scale = where, scale
        self.pixel = spec.get("pixel", False)
        corner = None
        if "text" in spec:
            self.frames = [surface.text(spec["text"])]
        elif "image" in spec or "frames" in spec:
            self.frames = self._pictures(spec, surface, int(scale) if pixel_art else 0)
        else:
            from snail.arcade import shapes  # a game of pictures does without it

            if "box" in spec:
                width, height = [self._pixels("box", side) for side in spec["box"]]
                columns = [(1 << height) - 1] * width
            elif "circle" in spec:
                height = self._pixels("circle", 2 * spec["circle"])
                columns = shapes.disc(height)
            else:
                columns, height, corner = self._lines(spec)
            drawn = shapes.outline(columns) if spec.get("hollow") else columns
            self.frames = [surface.bitmap(drawn, height)]
            if self.pixel or "circle" in spec:
                is_copied = height <= _TALLEST_COPIED or spec.get("hollow")
                self.columns = columns if is_copied else _Columns(self.frames[0])

        first = self.frames[0]
        super().__init__(first.width * FINE, first.height * FINE)
        if corner:
            self.left, self.top = corner
        self._mirrored: Sequence[Bitmap] = ()

    def prepare_for_pixel_test(self) -> None:
        first = self.frames[0]
        self.columns = self.columns or [(1 << first.height) - 1] * first.width
        self.smears: dict[int, list[int]] = {}
        """A cache for the pixel test."""

    def bitmap(self, frame: int, mirrored: bool) -> Bitmap:
        if mirrored and not self._mirrored:
            self._mirrored = [bitmap.mirrored() for bitmap in self.frames]
        return (self._mirrored if mirrored else self.frames)[frame % len(self.frames)]

    def _pixels(self, field: str, units: float, least: int = 1) -> int:
        if abs(units * self._scale) > _LARGEST:
            fail(self._where, field, "is far larger than the screen")
        return max(least, round(units * self._scale))

    def _pictures(self, spec: dict[str, Any], surface: Surface, enlarged: int) -> list[Bitmap]:
        field = "frames" if "frames" in spec else "image"
        width, height = surface.width, surface.height
        if "within" in spec:
            width, height = [self._pixels("within", side) for side in spec["within"]]
        try:
            frames = [
                surface.image(art, width, height, spec.get("mask", False), enlarged)
                for art in spec.get("frames") or [spec["image"]]
            ]
        except (OSError, ValueError) as error:
            fail(self._where, field, "cannot be shown: %s" % error)
        if len({(frame.width, frame.height) for frame in frames}) > 1:
            fail(self._where, field, "need one size")
        return frames

    def _lines(self, spec: dict[str, Any]) -> tuple[list[int], int, tuple[int, int]]:
        """The columns, their height, and the corner in fine units."""
        from snail.arcade.shapes import trace

        lines = [[self._pixels("lines", n, -_LARGEST) for n in line] for line in spec["lines"]]
        pen = self._pixels("thickness", spec.get("thickness", 0))
        columns, height, left, top = trace(lines, pen)
        return columns, height, (left * FINE - pen * FINE // 2, top * FINE - pen * FINE // 2)
