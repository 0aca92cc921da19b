"""What a grid's tiles look like, at any size of cell."""

from __future__ import annotations

from snail.ui import sheet
from snail.ui.bitmap import Bitmap, check_rows, from_rows
from snail.ui.frame import Frame
from snail.ui.text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.layout import Layout

    Tile = str | int | tuple[str, ...] | None
    Cell = tuple[int, int, int]
    """A cell's width and height, and the digits that its grid was made for."""

PATTERNS = ("solid", "block", "hollow", "target", "checker", "stripes", "cross", "ball", "dot")
_FONTS = ((16, 32), (12, 24), (8, 16), (6, 10), (5, 8))


def natural_side(layout: Layout, digits: int) -> int:
    """The side of a cell when the screen decides how many there are."""
    if digits:
        return (10 if layout.height < 96 else 17 if layout.width < 300 else 29) * digits
    return 4 if layout.height < 96 else 8 if min(layout.width, layout.height) < 280 else 14


def width_for(digits: int, height: int) -> int:
    """The width at which a cell of this height takes its digits in the largest type."""
    return max([w for w, h in _FONTS if h < height] or [5]) * digits + 3


def check(tile: Tile) -> None:
    if isinstance(tile, tuple):
        check_rows(tile)
    elif not (tile is None or isinstance(tile, int) or tile in PATTERNS or _is_letter(tile)):
        raise ValueError("no tile %r. Use a number, a letter or %s" % (tile, ", ".join(PATTERNS)))


def _is_letter(tile: Tile) -> bool:
    return isinstance(tile, str) and len(tile) == 1


def draw(tile: Tile, cell: Cell) -> int:
    """The strips of a tile, end to end."""
    w, h, digits = cell
    if tile is None:
        return 0
    # Ruled cells lose a column and a row to the rules.
    width, height = (w - 1, h - 1) if digits else (w, h)
    frame = Frame(w, h)
    if isinstance(tile, tuple):
        scale = min((width - 1) // len(tile[0]), (height - 1) // len(tile))
        if scale:
            art = from_rows(tile, scale)
            x, y = (width - art.width) >> 1, (height - art.height) >> 1
            frame.paint((x, y, art.width, art.height, art, None))
        else:
            frame.bands = _pattern("cross", width, height).strips()
    elif isinstance(tile, int) or _is_letter(tile):
        data = encode(str(tile))
        sizes = [(a, b) for a, b in _FONTS if a * len(data) <= width and b <= height]
        if sizes:
            font = sheet.get("%dx%d" % sizes[0])
            x, y = (width - font.width * len(data) + 1) >> 1, (height - font.body) >> 1
            frame.paint(font.mark(x, min(y, height - font.height), data))
        else:
            frame.bands = _pattern("checker", width, height).strips()
    else:
        frame.bands = _pattern(tile, width, height).strips()
    return sum([strip << (16 * w * at) for at, strip in enumerate(frame.bands)])


def split(bits: int, width: int, height: int) -> list[int]:
    mask = (1 << 16 * width) - 1
    return [bits >> (top * width) & mask for top in range(0, height, 16)]


def _run(start: int, end: int) -> int:
    return (1 << end) - (1 << start) if end > start else 0


def _pattern(name: str, w: int, h: int) -> Bitmap:
    if name in ("solid", "cursor"):
        return Bitmap([_run(0, h)] * w, h)
    if h > 3 or name == "block":  # a gap to the next cell, unless the pattern needs every pixel
        w, h = w - 1, h - 1
    full = _run(0, h)
    line = 1 + h // 10
    inset = (h + 1) // 3 if h > 3 else 1
    columns = []
    for x in range(w):
        edge = min(x, w - 1 - x)
        ring = full if edge < line else full ^ _run(line, h - line)
        if name == "block":
            column = full
        elif name == "hollow":
            column = ring
        elif name == "target":
            column = ring | (_run(2 * line, h - 2 * line) if edge >= 2 * line else 0)
        elif name == "checker":
            column = (1 << 2 * h) // 3 << (x & 1) & full
        elif name == "stripes":
            column = sum([1 << y for y in range(-x % 3, h, 3)])
        elif name == "cross":
            y = x * (h - line) // max(1, w - 1)
            column = _run(y, y + line) | _run(h - y - line, h - y)
        elif name == "ball":
            away = (2 * x + 1 - w) / w
            cut = int(h * (1 - (1 - away * away) ** 0.5) / 2 + (0.7 if h < 6 else 0.5))
            column = _run(cut, h - cut)
        else:
            column = _run(inset, h - inset) if edge >= (w - h) // 2 + inset else 0
        columns.append(column)
    return Bitmap(columns, h)


class _Dotted:
    """The source of a grid's rules: every other pixel of a line."""

    def strips(self, what: bool, width: int, height: int) -> list[int]:
        if height == 1:
            return [int.from_bytes((b"\0\0\1\0" * width)[: 2 * width], "little")]
        return [0xAAAA & _run(0, min(16, height - top)) for top in range(0, height, 16)]


DOTTED = _Dotted()
