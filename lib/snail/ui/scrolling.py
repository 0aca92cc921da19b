"""Scrolls a surface on a small panel, by writing straight into the frame's bytes.

Painting a whole view on a canvas leaves 10 KB of big integers behind, and collecting those takes
longer than a frame. Here the scenery is kept as bytes, which are copied, and the few bitmaps that
move are put on top with small integers.
"""

from __future__ import annotations

from micropython import const

from snail.ui.canvas import Area, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from snail.ui.bitmap import Bitmap, Placed
    from snail.ui.canvas import Frame

_AHEAD = const(8)  # columns that are kept beyond the view
_MOST_KEPT = const(24)  # bitmaps


class Scroller:
    def __init__(self, view: Area, paint_scenery: Callable[[Canvas, int, int], None]) -> None:
        """`view` is the surface's place on the screen. The scenery is all that does not move."""
        self.view = view
        self.edges_inked = True
        """Whether the frame may have ink in the rows that share a band with something else."""
        self._paint_scenery = paint_scenery
        self._width = view.right - view.left + _AHEAD
        self._bands = {
            number: bytearray(2 * self._width)
            for number in range(view.top >> 4, (view.bottom + 15) >> 4)
        }
        self._blank = bytes(2 * self._width)
        self._left = 0
        self._camera_y: int | None = None
        self._columns: dict[Bitmap, tuple[list[int], list[int]]] = {}

    def refresh(self, left: int, right: int) -> None:
        """Paint the kept scenery again between these two columns of the surface."""
        left, right = max(left, self._left), min(right, self._left + self._width)
        if left < right and self._camera_y is not None:
            canvas = Canvas(left, self.view.top, right, self.view.bottom)
            self._paint_scenery(canvas, 0, self.view.top - self._camera_y)
            start, end = 2 * (left - self._left), 2 * (right - self._left)
            for number, bits in enumerate(canvas.strips, self.view.top >> 4):
                self._bands[number][start:end] = bits.to_bytes(end - start, "little")

    def _follow(self, x: int, y: int) -> None:
        """Make the kept scenery cover the view. Only the columns that are new are painted."""
        old, width = self._left, self._width
        if y == self._camera_y and old <= x <= old + _AHEAD:
            return
        left = self._left = x - _AHEAD if x < old else x
        shift = 2 * (left - old)
        if y != self._camera_y or abs(shift) >= width:
            self._camera_y = y
            self.refresh(left, left + width)
        elif shift > 0:
            for band in self._bands.values():
                band[:-shift] = memoryview(band)[shift:]
            self.refresh(old + width, left + width)
        else:
            for band in self._bands.values():
                band[-shift:] = memoryview(band)[:shift]
            self.refresh(left, old)

    def show(self, frame: Frame, x: int, y: int, moving: Iterable[Placed]) -> list[Area]:
        """Draw the view from (x, y) in the bands that it fills. Gives what is left to paint."""
        self._follow(x, y)
        left, top, right, bottom = self.view
        first, end = (top + 15) & -16, bottom & -16
        start, size = 2 * (x - self._left), 2 * (right - left)
        was_inked, inked = self.edges_inked, False
        for number, band in self._bands.items():
            if first <= 16 * number < end:
                frame.bands[number][2 * left : 2 * right] = memoryview(band)[start : start + size]
                frame.spans[number] = 0, frame.width
            elif band != self._blank:
                inked = True
        x, y = left - x, top - y
        for placed in moving:
            if left < x + placed.right and x + placed.left < right:
                inked = inked or y + placed.top < first or y + placed.bottom > end
                self._stamp(frame, placed.bitmap, x + placed.left, y + placed.top, first, end)
        self.edges_inked = inked
        if inked or was_inked:
            return [Area(left, top, right, first), Area(left, end, right, bottom)]
        return []

    def _stamp(self, frame: Frame, bitmap: Bitmap, x: int, y: int, top: int, bottom: int) -> None:
        """Put a bitmap on the frame, eight rows at a time, between the rows `top` and `bottom`."""
        if bitmap not in self._columns:
            if len(self._columns) >= _MOST_KEPT:
                self._columns.clear()
            ink = bitmap.columns
            self._columns[bitmap] = ink, bitmap.mask.columns if bitmap.mask else ink
        ink, mask = self._columns[bitmap]
        first, end = max(0, self.view.left - x), min(bitmap.width, self.view.right - x)
        up = y & 7
        for row in range(max(top, y - up), min(bottom, y + bitmap.height), 8):
            band, at, down = frame.bands[row >> 4], 2 * (x + first) + (row >> 3 & 1), row - y + up
            for i in range(first, end):
                band[at] = band[at] & ~(mask[i] << up >> down) | ink[i] << up >> down & 255
                at += 2
