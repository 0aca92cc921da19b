"""Turns a shape in world units into the one bitmap that is both drawn and tested."""

from __future__ import annotations

import gc

from snail.arcade.description import fail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from snail import Surface

FINE = 256
"""Positions and sizes are whole 256ths of a pixel, so that touching is exact on any board."""

_LARGEST = 1024  # pixels from a sprite's origin


class Sprite:
    def __init__(self, where: str, spec: dict[str, Any], surface: Surface, scale: float) -> None:
        def pixels(field: str, units: float, least: int = 1) -> int:
            if abs(units * scale) > _LARGEST:
                fail(where, field, "is far larger than the screen")
            return max(least, round(units * scale))

        corner: tuple[int, int] | None = None
        columns: list[int] = []
        if "text" in spec:
            bitmap = surface.text(spec["text"])
        elif "image" in spec:
            room = [pixels("within", side) for side in spec.get("within", ())]
            try:
                bitmap = surface.image(spec["image"], *room or (surface.width, surface.height))
            except (OSError, ValueError) as error:
                fail(where, "image", "cannot be shown: %s" % error)
        else:
            if "box" in spec:
                height = pixels("box", spec["box"][1])
                columns = [(1 << height) - 1] * pixels("box", spec["box"][0])
            elif "circle" in spec:
                height = pixels("circle", 2 * spec["circle"])
                columns = _disc(height)
            else:
                lines = [[pixels("lines", n, -_LARGEST) for n in line] for line in spec["lines"]]
                columns, height, corner = _trace(
                    lines, pixels("thickness", spec.get("thickness", 0))
                )
            bitmap = surface.bitmap(_outline(columns) if spec.get("hollow") else columns, height)

        self.bitmap = bitmap
        self.width: int = bitmap.width * FINE
        self.height: int = bitmap.height * FINE
        self.left: int = corner[0] if corner else -self.width // 2
        self.top: int = corner[1] if corner else -self.height // 2
        """Where the top left corner is, from the object's `at`."""
        self.pixel: bool = spec.get("pixel", False)
        if not columns or corner and not self.pixel:
            columns = [(1 << bitmap.height) - 1] * bitmap.width
        self.columns = columns
        """What a pixel test takes to be solid."""
        self.smears: dict[int, list[int]] = {}


def _disc(size: int) -> list[int]:
    columns = []
    for x in range(size):
        chord = (size * size - (2 * x + 1 - size) ** 2) ** 0.5
        blank = int((size + 1 - chord) / 2)
        columns.append((1 << size - blank) - (1 << blank))
    return columns


def _outline(columns: list[int]) -> list[int]:
    """Without the pixels that have ink on all four sides."""
    beside = zip([0] + columns, columns, columns[1:] + [0])
    return [ink ^ (ink & ink << 1 & ink >> 1 & left & right) for left, ink, right in beside]


def _trace(lines: Sequence[list[int]], pen: int) -> tuple[list[int], int, tuple[int, int]]:
    """Draw with a square pen. Gives the columns, their height, and the corner in fine units."""
    xs = [line[i] for line in lines for i in range(0, len(line), 2)]
    ys = [line[i] for line in lines for i in range(1, len(line), 2)]
    left, top = min(xs), min(ys)
    columns = [0] * (max(xs) - left + pen)
    nib = (1 << pen) - 1
    for line in lines:
        for i in range(0, len(line) - 2, 2):
            x, y, x2, y2 = line[i : i + 4]
            steps = max(abs(x2 - x), abs(y2 - y), 1)
            for step in range(steps + 1):
                # round() takes halves to the even side, so a mirrored shape stays symmetrical.
                column = round(x + (x2 - x) * step / steps) - left
                ink = nib << round(y + (y2 - y) * step / steps) - top
                for at in range(column, column + pen):
                    columns[at] |= ink
    if max(ys) - top > 28:
        # Tall columns are objects, by now strewn among the garbage of drawing. Copies lie together.
        gc.collect()
        columns = [column + 0 for column in columns]
    half = pen * FINE // 2
    return columns, max(ys) - top + pen, (left * FINE - half, top * FINE - half)
