"""Finds where two bitmaps first meet. Only a game that asks for `pixel` imports it.

A pixel is a square that can lie between the grid's lines. Two squares that share a corner thus
leave no gap, and nothing slips through a thin diagonal.
"""

from __future__ import annotations

from micropython import const

from snail.arcade.sweep import BOXES, BoxTest, Contact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Bitmap
    from snail.arcade.bodies import Sprite

_TALLEST_COPIED = const(64)  # rows of a sprite that keeps its columns beside its bitmap, for speed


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


def prepare(sprite: Sprite) -> None:
    solid, first = sprite.solid, sprite.frames[0]
    if not solid:
        sprite.columns = [(1 << first.height) - 1] * first.width
    elif not sprite.columns:
        sprite.columns = solid.columns if solid.height <= _TALLEST_COPIED else _Columns(solid)
    sprite.smears = {}


def _smear(sprite: Sprite, between: int) -> list[int]:
    """The grid's pixels that a sprite covers when it lies between columns (1), rows (2) or both."""
    columns = list(sprite.columns)
    if between & 1:
        columns = [left | right for left, right in zip(columns + [0], [0] + columns)]
    if between & 2:
        columns = [column | column << 1 for column in columns]
    sprite.smears[between] = columns
    return columns


def overlaps(a: Sprite, b: Sprite, x: int, y: int) -> bool:
    if not BOXES.overlaps(a, b, x, y):
        return False
    between = (1 if x & 255 else 0) | (2 if y & 255 else 0)
    upper, lower = b.columns, a.smears.get(between) or _smear(a, between)
    x >>= 8
    y >>= 8
    if y < 0:
        upper, lower, x, y = lower, upper, -x, -y
    for i in range(max(0, -x), min(len(lower), len(upper) - x)):  # noqa: SIM110 - any() is slower
        if upper[i + x] >> y & lower[i]:
            return True
    return False


def _cell(at: int) -> int:
    """Even on a line of the grid, odd between two. Within a cell, `overlaps` cannot change."""
    return (at >> 8) + (at + 255 >> 8)


def sweep(a: Sprite, b: Sprite, x: int, y: int, dx: int, dy: int) -> Contact | None:
    """Once the boxes meet, walk on in half pixels, then bisect the step that hits."""
    contact = BOXES.sweep(a, b, x, y, dx, dy)
    if not contact:
        return None
    length = max(abs(dx), abs(dy), 1)
    free = max(0, int(contact.share * length) - 2)
    free_x, free_y = x + dx * free // length, y + dy * free // length
    if overlaps(a, b, free_x, free_y):  # from the start
        sideways = abs(dx) > abs(dy)
        return _contact(free / length, free_x, free_y, dx, dy, sideways)

    here, solid = (_cell(free_x), _cell(free_y)), None
    step = 128
    while free < length:
        ahead = min(free + step, length)
        next_x, next_y = x + dx * ahead // length, y + dy * ahead // length
        there = _cell(next_x), _cell(next_y)
        across, down = there[0] != here[0], there[1] != here[1]
        if across and down and step > 1:  # the step may cut a corner
            step >>= 1
        elif there == solid or (across or down) and overlaps(a, b, next_x, next_y):
            if step == 1:
                sideways = across and (not down or overlaps(a, b, next_x, free_y))
                return _contact(free / length, free_x, free_y, dx, dy, sideways)
            solid = there
            step >>= 1
        elif _past(next_x, dx, -a.width, b.width) or _past(next_y, dy, -a.height, b.height):
            break
        else:
            free, free_x, free_y, here = ahead, next_x, next_y, there
            if across or down:
                step = 128
    return None


def _past(at: int, move: int, low: int, high: int) -> bool:
    return at >= high if move > 0 else move < 0 and at <= low


def _contact(share: float, x: int, y: int, dx: int, dy: int, sideways: bool) -> Contact:
    if sideways:
        return Contact(share, x, y, -1 if dx < 0 else 1, 0)
    return Contact(share, x, y, 0, -1 if dy < 0 else 1)


class _PixelTest(BoxTest):
    """It is only ever given sprites."""

    def overlaps(self, a: Any, b: Any, x: int, y: int) -> bool:
        return overlaps(a, b, x, y)

    def sweep(self, a: Any, b: Any, x: int, y: int, dx: int, dy: int) -> Contact | None:
        return sweep(a, b, x, y, dx, dy)


PIXELS = _PixelTest()
