"""The canvas, which is a rectangle of the screen while it is being painted, and the frame.

CircuitPython is too slow to loop over pixels, but it shifts and masks a big integer in C. So a
picture is a list of strips from the top down. A strip is 16 rows of any width, held in one integer
whose bit `16 * x + y` is the pixel at (x, y).
"""

from __future__ import annotations

from collections import namedtuple

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

Area = namedtuple("Area", "left top right bottom")
"""A rectangle of pixels. Its right and bottom are the first column and row outside it."""

# What a picture's pixels do to those that are already on the canvas.
FLIP, ADD, ERASE = range(3)

_MOST_MASKS = const(12)
_MOST_MASK_COLUMNS = const(1408)  # so fewer wide ones are kept: a large panel leaves little RAM
_masks: dict[int, int] = {}


def around(a: Any, b: Any) -> Area:
    """The smallest area that holds both. Each can be anything that has an area's four edges."""
    return Area(
        a.left if a.left < b.left else b.left,  # a call to min() takes three times as long
        a.top if a.top < b.top else b.top,
        a.right if a.right > b.right else b.right,
        a.bottom if a.bottom > b.bottom else b.bottom,
    )


def forget_masks() -> None:
    _masks.clear()


def mask(rows: int, width: int) -> int:
    """A strip in which each of `width` columns holds the bits `rows`. Recent ones are kept."""
    key = width << 16 | rows
    if key not in _masks:
        if len(_masks) >= _MOST_MASKS or len(_masks) * width > _MOST_MASK_COLUMNS:
            _masks.clear()
        _masks[key] = int.from_bytes(rows.to_bytes(2, "little") * width, "little")
    return _masks[key]


class Canvas:
    """It takes the screen's coordinates, and ignores whatever falls outside its own area."""

    covered: Area | None = None
    """Where a box will be painted over this. A board leaves out what the box would slice."""

    def __init__(self, left: int, top: int, right: int, bottom: int) -> None:
        self.left = self._first_column = left
        self.top = top
        self.right = right
        self.bottom = bottom
        self._first_band = top >> 4
        self.strips = [0] * (((bottom + 15) >> 4) - (top >> 4))
        """One strip for each band of the screen that the area touches, from its left edge on."""

    def within(self, left: int, top: int, right: int, bottom: int) -> Canvas:
        """The same canvas, but it also ignores whatever falls outside this rectangle."""
        if left <= self.left and top <= self.top and self.right <= right and self.bottom <= bottom:
            return self
        left, top = max(left, self.left), max(top, self.top)
        part = Canvas(left, top, min(right, self.right), min(bottom, self.bottom))
        part._first_column, part._first_band = self._first_column, self._first_band
        part.strips, part.covered = self.strips, self.covered
        return part

    def draw(
        self, strips: Sequence[int], x: int, y: int, width: int, height: int, mode: int = FLIP
    ) -> None:
        """Paint a picture of this size with its top left corner at (x, y)."""
        hidden = self.left - x if x < self.left else 0
        shown = (width if x + width < self.right else self.right - x) - hidden
        if shown <= 0:
            return
        column = x + hidden - self._first_column
        row = y if y > self.top else self.top
        end = y + height if y + height < self.bottom else self.bottom
        while row < end:
            # Take the rows that lie in one strip of the picture and in one band of the screen.
            in_strip, in_band = (row - y) & 15, row & 15
            count = 16 - (in_strip if in_strip > in_band else in_band)
            if count > end - row:
                count = end - row
            bits = strips[(row - y) >> 4]
            if bits:
                if hidden:
                    bits >>= 16 * hidden
                if count < height or shown < width:
                    bits &= mask(((1 << count) - 1) << in_strip, shown)
                self._merge(row, bits, 16 * column + in_band - in_strip, mode)
            row += count

    def fill(self, x: int, y: int, width: int, height: int, mode: int = FLIP) -> None:
        """Paint a solid rectangle."""
        left, row = max(x, self.left), max(y, self.top)
        shown, end = min(x + width, self.right) - left, min(y + height, self.bottom)
        while shown > 0 and row < end:
            count = min(16 - (row & 15), end - row)
            bits = mask(((1 << count) - 1) << (row & 15), shown)
            self._merge(row, bits, 16 * (left - self._first_column), mode)
            row += count

    def _merge(self, row: int, bits: int, shift: int, mode: int) -> None:
        if shift:
            bits = bits << shift if shift > 0 else bits >> -shift
        at = (row >> 4) - self._first_band
        old = self.strips[at]
        if mode == ERASE:
            bits = old ^ (old & bits)
        elif old:
            bits = old ^ bits if mode == FLIP else old | bits
        self.strips[at] = bits


class Frame:
    """The picture that the panel is given. It is allocated once, and changed in place."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.bands = [bytearray(2 * width) for _ in range(0, height, 16)]
        """Each holds 16 rows, as a little-endian word per column with the top row in bit 0."""
        self.spans: dict[int, tuple[int, int]] = {}
        """For each band that changed, its first changed column and the one past the last."""

    def slide(self, area: Area, shift: int) -> None:
        """Move whole bands left by `shift` columns, or right if that is negative."""
        start, end, step = 2 * area.left, 2 * area.right, 2 * shift
        for number in range(area.top >> 4, area.bottom >> 4):
            band = self.bands[number]
            if shift > 0:
                band[start : end - step] = memoryview(band)[start + step : end]
            else:
                band[start - step : end] = memoryview(band)[start : end + step]
            self.spans[number] = 0, self.width

    def put(self, canvas: Canvas) -> None:
        """Copy a canvas's area into the frame."""
        left, right, row = canvas.left, canvas.right, canvas.top
        start, end = 2 * left, 2 * right
        for bits in canvas.strips:
            number = row >> 4
            band = self.bands[number]
            count = min(16 - (row & 15), canvas.bottom - row)
            old = memoryview(band)[start:end]
            if count < 16:
                other_rows = 0xFFFF ^ ((1 << count) - 1) << (row & 15)
                bits |= int.from_bytes(old, "little") & mask(other_rows, right - left)
            new = bits.to_bytes(end - start, "little")
            if old != new:
                band[start:end] = new
                span = self.spans.get(number)
                if span:
                    self.spans[number] = min(left, *span), max(right, *span)
                else:
                    self.spans[number] = left, right
            row += count
