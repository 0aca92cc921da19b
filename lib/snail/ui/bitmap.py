"""Pictures held in RAM as columns of bits."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Bitmap:
    """Bit y of `columns[x]` is the pixel at (x, y). It is not changed once made."""

    def __init__(self, columns: Sequence[int], height: int) -> None:
        self.columns = columns
        self.width = len(columns)
        self.height = height
        self._strips: list[int] = []

    def strips(self, what: None = None, width: int = 0, height: int = 0) -> list[int]:
        if not self._strips:
            words = bytearray(2 * self.width)
            for top in range(0, self.height, 16):
                mask = (1 << min(16, self.height - top)) - 1
                at = 0
                for column in self.columns:
                    word = column >> top & mask
                    words[at] = word & 255
                    words[at + 1] = word >> 8
                    at += 2
                self._strips.append(int.from_bytes(words, "little"))
        return self._strips


def check_rows(rows: Sequence[str]) -> tuple[str, ...]:
    """Rows of text as a picture: `#` is ink, `.` or a space is not."""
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
        for x, character in enumerate(row):
            if character == "#":
                columns[x] |= dot
        dot <<= scale
    return Bitmap([column for column in columns for _ in range(scale)], len(rows) * scale)
