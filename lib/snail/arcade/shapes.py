"""Draws boxes, circles and lines. A column of pixels is an integer, with the top one in bit 0."""

from __future__ import annotations

from snail.arcade.bodies import FINE, Sprite
from snail.ui.bitmap import Bitmap, from_columns


def disc(size: int) -> list[int]:
    columns = []
    for x in range(size):
        chord = (size * size - (2 * x + 1 - size) ** 2) ** 0.5
        blank = int((size + 1 - chord) / 2)
        columns.append((1 << size - blank) - (1 << blank))
    return columns


def filled(columns: list[int], height: int, hollow: bool) -> Sprite:
    """A hollow shape is drawn without the pixels that have ink on all four sides."""
    drawn = solid = from_columns(columns, height)
    if hollow:
        beside = zip([0] + columns, columns, columns[1:] + [0])
        outline = [ink ^ (ink & ink << 1 & ink >> 1 & left & right) for left, ink, right in beside]
        drawn = from_columns(outline, height)
    sprite = Sprite([drawn])
    sprite.solid = solid
    return sprite


def traced(lines: list[list[int]], pen: int) -> Sprite:
    """Lines through points in pixels, drawn with a square pen."""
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
    sprite.solid = sprite.frames[0]
    sprite.left, sprite.top = left * FINE - pen * FINE // 2, top * FINE - pen * FINE // 2
    return sprite


def _fill_square(bands: list[bytearray], left: int, top: int, side: int) -> None:
    for y in range(top, top + side):
        for x in range(left, left + side):
            bands[y >> 4][2 * x + (y >> 3 & 1)] |= 1 << (y & 7)
