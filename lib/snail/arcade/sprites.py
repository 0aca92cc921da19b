"""Turns a shape in world units into the bitmaps that are both drawn and tested for contact."""

from __future__ import annotations

from micropython import const

from snail.arcade.bodies import Sprite
from snail.arcade.description import fail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Bitmap, Surface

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
        return self._shape(spec)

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
        from snail.arcade import shapes  # a game of pictures does without it

        if "lines" in spec:
            lines = [[self._pixels("lines", n, -_LARGEST) for n in line] for line in spec["lines"]]
            sprite = shapes.traced(lines, self._pixels("thickness", spec.get("thickness", 0)))
        elif "box" in spec:
            width, height = [self._pixels("box", side) for side in spec["box"]]
            sprite = shapes.filled([(1 << height) - 1] * width, height, spec.get("hollow", False))
        else:
            size = self._pixels("circle", 2 * spec["circle"])
            sprite = shapes.filled(shapes.disc(size), size, spec.get("hollow", False))
        sprite.pixel = spec.get("pixel", False)
        if not (sprite.pixel or "circle" in spec):
            sprite.solid = None
        return sprite
