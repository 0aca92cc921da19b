"""The map of tiles that lies behind a surface's bitmaps."""

from __future__ import annotations

from micropython import const

from snail.ui.bitmap import Bitmap
from snail.ui.canvas import ADD, Area, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_MOST_CELLS = const(16_384)


class TileMap:
    """`map[x, y]` is the letter in a cell. Outside the map it is a space."""

    def __init__(
        self, rows: Sequence[str], looks: dict[str, Bitmap], on_change: Callable[[Area], None]
    ) -> None:
        if not isinstance(rows, (list, tuple)) or not all(isinstance(row, str) for row in rows):
            raise TypeError("tiles() needs its rows as a list of str")
        if not isinstance(looks, dict) or not all(isinstance(b, Bitmap) for b in looks.values()):
            raise TypeError("tiles() needs its looks as a dict of letters and bitmaps")
        sizes = {(look.width, look.height) for look in looks.values()}
        if len(sizes) != 1 or not min(min(sizes)):
            raise ValueError("tiles() needs looks of one size, not %s" % sorted(sizes))
        self.tile_width, self.tile_height = sizes.pop()
        self.columns, self.rows = max([0] + [len(row) for row in rows]), len(rows)
        if self.columns * self.rows > _MOST_CELLS:
            raise ValueError("a map holds 16,384 cells, not %d by %d" % (self.columns, self.rows))
        self.cells = [bytearray(_ascii(row) + b" " * (self.columns - len(row))) for row in rows]
        self._on_change = on_change
        # For each strip of a tile, how each letter looks, as bytes that can be joined.
        size = 2 * self.tile_width
        self._blank = bytes(size)
        self._looks: list[dict[int, bytes]] = [{} for _ in range(0, self.tile_height, 16)]
        for letter, look in looks.items():
            for table, strip in zip(self._looks, look.strips):
                table[_code(letter)] = strip.to_bytes(size, "little")
        self._spaces_are_blank = " " not in looks or not any(looks[" "].strips)

    def __getitem__(self, place: tuple[int, int]) -> str:
        x, y = _cell(place)
        return chr(self.cells[y][x]) if 0 <= x < self.columns and 0 <= y < self.rows else " "

    def __setitem__(self, place: tuple[int, int], letter: str) -> None:
        x, y = _cell(place)
        if not (0 <= x < self.columns and 0 <= y < self.rows):
            raise IndexError("no cell (%d, %d) in a %d by %d map" % (x, y, self.columns, self.rows))
        self.cells[y][x] = _code(letter)
        left, top = x * self.tile_width, y * self.tile_height
        self._on_change(Area(left, top, left + self.tile_width, top + self.tile_height))

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        """Paint the map with its corner at (x, y)."""
        w, h = self.tile_width, self.tile_height
        first, end = max(0, (canvas.left - x) // w), max(0, (canvas.right - 1 - x) // w + 1)
        last_row = min(self.rows - 1, (canvas.bottom - 1 - y) // h)
        for row in range(max(0, (canvas.top - y) // h), last_row + 1):
            codes = bytes(self.cells[row][first:end])
            if self._spaces_are_blank and not codes.strip(b" "):
                continue
            strips = []
            for table in self._looks:
                line = b"".join([table.get(code, self._blank) for code in codes])
                strips.append(int.from_bytes(line, "little"))
            canvas.draw(strips, x + first * w, y + row * h, len(codes) * w, h, ADD)


def _ascii(text: str) -> bytes:
    data = text.encode()
    if len(data) != len(text):
        raise ValueError("a map's letters must be ASCII, unlike those of %r" % text[:40])
    return data


def _code(letter: str) -> int:
    if not isinstance(letter, str) or len(letter) != 1:
        raise ValueError("a map's cell holds one letter, not %r" % (letter,))
    return _ascii(letter)[0]


def _cell(place: tuple[int, int]) -> tuple[int, int]:
    if type(place) is not tuple or [type(number) for number in place] != [int, int]:
        raise TypeError("a map's cell is two whole numbers, x and y, not %r" % (place,))
    return place
