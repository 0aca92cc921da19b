"""Pictures that are held in RAM."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

Placed = namedtuple("Placed", "left top right bottom bitmap")
"""A bitmap and its rectangle, which does not change when the camera moves."""


class Bitmap:
    """A picture as the strips that a canvas draws. It is not changed once it is made."""

    def __init__(self, strips: list[int], width: int, height: int) -> None:
        self.strips = strips
        self.width = width
        self.height = height
        self.mask: Bitmap | None = None
        """On a surface, the pixels that it hides of whatever lies behind it."""

    @property
    def columns(self) -> list[int]:
        """Bit y of `columns[x]` is the pixel at (x, y)."""
        columns = [0] * self.width
        for number, strip in enumerate(self.strips):
            data = strip.to_bytes(2 * self.width, "little")
            for x in range(self.width):
                columns[x] |= (data[2 * x] | data[2 * x + 1] << 8) << 16 * number
        return columns

    def mirrored(self) -> Bitmap:
        """A copy that faces the other way."""
        copy = from_columns(self.columns[::-1], self.height)
        copy.mask = self.mask and self.mask.mirrored()
        return copy


def from_columns(columns: Sequence[int], height: int) -> Bitmap:
    strips = []
    words = bytearray(2 * len(columns))
    for top in range(0, height, 16):
        rows = (1 << min(16, height - top)) - 1
        at = 0
        for column in columns:
            word = column >> top & rows
            words[at] = word & 255
            words[at + 1] = word >> 8
            at += 2
        strips.append(int.from_bytes(words, "little"))
    return Bitmap(strips, len(columns), height)


def check_rows(rows: Sequence[str]) -> tuple[str, ...]:
    """Rows of text as a picture: `#` is ink, and `.` or a space is not."""
    for row in rows:
        if not isinstance(row, str) or not row or len(row) != len(rows[0]) or row.strip("#. "):
            raise ValueError("a picture's rows need # and . only, and one length: not %r" % (row,))
    if not rows:
        raise ValueError("a picture needs at least one row")
    return tuple(rows)


def from_rows(rows: Sequence[str], scale: int) -> Bitmap:
    columns = [0] * len(rows[0])
    dot = (1 << scale) - 1
    for row in rows:
        for x, character in enumerate(row.encode()):
            if character == 35:  # "#"
                columns[x] |= dot
        dot <<= scale
    return from_columns([column for column in columns for _ in range(scale)], len(rows) * scale)
