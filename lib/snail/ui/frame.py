"""The one-bit frame, and the few big-integer operations that paint on it.

A strip is 16 rows of any width held in one integer: bit `16 * x + y` is the pixel at (x, y). Its
little-endian bytes are two display pages, column by column. A picture is a list of strips from the
top down, and the frame's own strips are called bands.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark

    Pieces = list[tuple[int, int]]
    """A picture in place: (band, bits) for each band that it touches."""


class Frame:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.bands = [0] * ((height + 15) >> 4)
        self.spans: dict[int, tuple[int, int]] = {}
        """For each band that was painted on, its first such column and the one past the last."""
        self.top_row = int.from_bytes(b"\1\0" * (width + 1), "little")

    def place(self, strips: list[int], x: int, y: int, height: int) -> Pieces:
        """Cut a picture along the bands, as it would lie at (x, y)."""
        band = y >> 4
        down = y & 15
        shift = x << 4 | down
        if down + height <= 16:
            return [(band, strips[0] << shift)]
        # The rows that a shift pushes past the 16th land at the top of the next column.
        spill = self.top_row * ((1 << down) - 1)
        pieces = []
        carry = 0
        for bits in strips:
            bits <<= shift
            spilt = bits & spill
            bits ^= spilt
            pieces.append((band, bits ^ carry if carry else bits))
            carry = spilt >> 16
            band += 1
        if carry:
            pieces.append((band, carry))
        return pieces

    def toggle(self, pieces: Pieces, left: int, right: int) -> None:
        """Invert the pixels of `pieces`, which lie between the columns `left` and `right`."""
        bands = self.bands
        spans = self.spans
        for band, bits in pieces:
            bands[band] = bands[band] ^ bits if bands[band] else bits
            if band in spans:
                a, b = spans[band]
                if left < a or right > b:
                    spans[band] = (a if a < left else left, b if b > right else right)
            else:
                spans[band] = (left, right)

    def paint(self, mark: Mark) -> Pieces:
        """Give what was painted; or nothing, for a mark too tall to hold in RAM a second time."""
        x, y, width, height, source, what = mark
        strips = source.strips(what, width, height)
        if height > 64:
            for strip in strips:
                self.toggle(self.place([strip], x, y, 16), x, x + width)
                y += 16
            return []
        pieces = self.place(strips, x, y, height)
        self.toggle(pieces, x, x + width)
        return pieces


class Solid:
    """The source of filled rectangles; `what` says whether the corners are rounded."""

    def strips(self, rounded: bool, width: int, height: int) -> list[int]:
        column = (1 << height) - 1
        end = column >> 2 << 1 if rounded else column
        strips = []
        last = None
        while column:
            words = inner, outer = column & 0xFFFF, end & 0xFFFF
            if words != last:  # the strips of a tall one are mostly the same
                last = words
                columns = inner.to_bytes(2, "little") * (width - 1) + outer.to_bytes(2, "little")
                bits = int.from_bytes(columns, "little") ^ (inner ^ outer)
            strips.append(bits)
            column >>= 16
            end >>= 16
        return strips


SOLID = Solid()
