"""What a grid's tiles look like, at any size of cell."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import sheet
from snail.ui.bitmap import Bitmap, check_rows, from_columns, from_rows
from snail.ui.canvas import Canvas
from snail.ui.text import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    Tile = str | int | tuple[str, ...] | None

Cell = namedtuple("Cell", "width height ruled")
"""The size of a grid's cells. A ruled cell loses a column and a row to the rules."""

PATTERNS = ("solid", "block", "hollow", "target", "checker", "stripes", "cross", "ball", "dot")
_FONTS = ((16, 32), (12, 24), (8, 16), (6, 10), (5, 8))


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


def draw(tile: Tile, cell: Cell) -> list[bytes]:
    """The strips of a whole cell that holds this tile, as bytes that can be joined."""
    width, height = cell.width - cell.ruled, cell.height - cell.ruled
    canvas = Canvas(0, 0, cell.width, cell.height)
    art: Bitmap | None = None
    x = y = 0
    if isinstance(tile, tuple):
        scale = min((width - 1) // len(tile[0]), (height - 1) // len(tile))
        art = from_rows(tile, scale) if scale else _pattern("cross", width, height)
        if scale:
            x, y = (width - art.width) >> 1, (height - art.height) >> 1
    elif isinstance(tile, int) or _is_letter(tile):
        text = plain(str(tile)).strip("\n")
        sizes = [(w, h) for w, h in _FONTS if w * len(text) <= width and h <= height]
        if sizes:
            font = sheet.font("%dx%d" % sizes[0])
            art = Bitmap(font.line(text), font.width * len(text), font.height)
            x = (width - art.width + 1) >> 1
            y = min((height - font.body) >> 1, height - font.height)
        else:
            art = _pattern("checker", width, height)
    elif tile:
        art = _pattern(tile, width, height)
    if art:
        canvas.draw(art.strips, x, y, art.width, art.height)
    return [strip.to_bytes(2 * cell.width, "little") for strip in canvas.strips]


def _run(start: int, end: int) -> int:
    """A column with ink from row `start` up to row `end`."""
    return (1 << end) - (1 << start) if end > start else 0


def _pattern(name: str, w: int, h: int) -> Bitmap:
    if name == "solid":
        return from_columns([_run(0, h)] * w, h)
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
    return from_columns(columns, h)
