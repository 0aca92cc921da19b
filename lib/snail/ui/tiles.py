"""What a grid's tiles look like, at any size of cell."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import need, sheet
from snail.ui.bitmap import Bitmap, check_rows, from_columns, from_rows
from snail.ui.canvas import ADD, ERASE, Canvas
from snail.ui.text import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeAlias

    Tile: TypeAlias = "str | int | tuple[str, ...] | Art | None"

Cell = namedtuple("Cell", "width height ruled")
"""The size of a grid's cells. A ruled cell loses a column and a row to the rules."""

PATTERNS = ("solid", "block", "hollow", "target", "checker", "stripes", "cross", "ball", "dot")
_FONTS = ((16, 32), (12, 24), (8, 16), (6, 10), (5, 8))


class Art:
    """A tile that fills its cell. Each of its sheets has its picture in another size."""

    def __init__(
        self, sheets: Sequence[str], number: int, steps: str = "", label: str = ""
    ) -> None:
        """`steps` has a "t" for each quarter turn and an "m" for each mirroring, in order."""
        self._sheets = sheets
        self._number = number
        self._steps = steps
        self.label = label

    def turned(self, quarters: int) -> Art:
        """A tile like this one, turned clockwise."""
        turns = "t" * (need("turned", quarters, int, "a whole number") % 4)
        return Art(self._sheets, self._number, self._steps + turns, self.label)

    def mirrored(self) -> Art:
        """A tile like this one, with left and right swapped."""
        return Art(self._sheets, self._number, self._steps + "m", self.label)

    def around(self, label: str | int) -> Art:
        """A tile on which this picture is the frame of a number or a short text."""
        text = str(need("around", label, (str, int), "a number or text"))
        return Art(self._sheets, self._number, self._steps, text)

    def bitmap(self, width: int, height: int) -> Bitmap:
        """The most detailed picture that nearly fills the cell at a whole scale."""
        chosen, best_rank, scale = [b""], (-1, 0), 1
        for text in self._sheets:
            lines = _lines(text)
            wide, high = len(lines[0].split()[self._number]), len(lines)
            if self._steps.count("t") & 1:
                wide, high = high, wide
            times = min(width // wide, height // high)
            filled = max(100 * times * wide // width, 100 * times * high // height)
            rank = min(filled, 75), high if times else -high
            if rank > best_rank:
                chosen, best_rank, scale = lines, rank, max(1, times)
        best = [list(line.split()[self._number]) for line in chosen]
        for step in self._steps:
            best = [list(line)[::-1] for line in (zip(*best) if step == "t" else best)]
        if self.label:
            scale = min(scale, 1 + height // 48)
        down = _spread(len(best), scale, height, bool(self.label))
        columns = [0] * len(best[0])
        for y, row in enumerate(down):
            for x, character in enumerate(best[row]):
                if character == 35:  # "#"
                    columns[x] |= 1 << y
        across = _spread(len(columns), scale, width, bool(self.label))
        return from_columns([columns[x] for x in across], height)


def _lines(text: str) -> list[bytes]:
    """A sheet's lines, as bytes, which CircuitPython splits far faster than a str.

    The sheet is encoded in pieces, since a game's heap may have no gap for a copy of the whole.
    """
    lines: list[bytes] = []
    start = 0
    while start < len(text):
        end = text.find("\n", start + 256) + 1 or len(text)
        lines += [line for line in text[start:end].encode().split(b"\n") if line.strip()]
        start = end
    return lines


def _spread(count: int, scale: int, size: int, is_frame: bool) -> list[int]:
    """For each of `size` pixels, which of a picture's `count` rows or columns it shows.

    In the room that is left over, a frame repeats its middle half, and any other picture its edges.
    """
    spare = size - count * scale
    lines = [at // scale for at in range(count * scale)]
    rim = (count >> 2) * scale
    if spare < 0:
        return [at * count // size for at in range(size)]
    if is_frame:
        middle = lines[rim : len(lines) - rim]
        repeats = [middle[at % len(middle)] for at in range(size - 2 * rim)]
        return lines[:rim] + repeats + lines[len(lines) - rim :]
    return [0] * (spare >> 1) + lines + [count - 1] * (spare - (spare >> 1))


def cut(sheets: Sequence[str]) -> list[Art]:
    """The tiles of sheets on which pictures stand side by side, with spaces between them."""
    counts = set()
    for text in sheets:
        lines = [line.split() for line in _lines(need("tiles", text))]
        counts.update([len(line) for line in lines] or [0])
        for rows in zip(*lines):
            if len(set(map(len, rows))) > 1 or b"".join(rows).strip(b"#."):
                check_rows([row.decode() for row in rows])  # it says what is wrong
    if len(counts) != 1 or 0 in counts:
        raise ValueError("tiles() needs the same number of pictures on each line of each sheet")
    return [Art(sheets, number) for number in range(counts.pop())]


def width_for(digits: int, height: int) -> int:
    """The width at which a cell of this height takes its digits in the largest type."""
    return max([w for w, h in _FONTS if h < height] or [5]) * digits + 3


def check(tile: Tile) -> None:
    if isinstance(tile, tuple):
        check_rows(tile)
    elif not (tile in PATTERNS or isinstance(tile, int) or _is_letter(tile)):
        raise ValueError("no tile %r. Use a number, a letter or %s" % (tile, ", ".join(PATTERNS)))


def _is_letter(tile: Tile) -> bool:
    return isinstance(tile, str) and len(tile) == 1


def draw(tile: Tile, cell: Cell) -> list[bytes]:
    """The strips of a whole cell that holds this tile, as bytes that can be joined."""
    width, height = cell.width - cell.ruled, cell.height - cell.ruled
    canvas = Canvas(0, 0, cell.width, cell.height)
    art: Bitmap | None = None
    x = y = 0
    room, plate = width, None
    text = plain(str(tile)).strip("\n") if isinstance(tile, int) or _is_letter(tile) else None
    if isinstance(tile, Art):
        picture = tile.bitmap(width, height)
        canvas.draw(picture.strips, 0, 0, width, height)
        text = plain(tile.label) or None
        if text:
            room -= width // 12
            ink = sum([bin(strip).count("1") for strip in picture.strips])
            plate = ADD if 3 * ink > 2 * width * height else ERASE
    if isinstance(tile, tuple):
        scale = min((width - 1) // len(tile[0]), (height - 1) // len(tile))
        art = from_rows(tile, scale) if scale else _pattern("cross", width, height)
        if scale:
            x, y = (width - art.width) >> 1, (height - art.height) >> 1
    elif text is not None:
        sizes = [(w, h) for w, h in _FONTS if w * len(text) <= room and h <= height]
        if sizes:
            font = sheet.font("%dx%d" % sizes[0])
            art = Bitmap(font.line(text), font.width * len(text), font.height)
            x = (width - art.width + 1) >> 1
            y = min((height - font.body) >> 1, height - font.height)
            if plate is not None:  # plain ground behind a label, or a pattern would drown it
                top = max(1, y)
                canvas.fill(x - 1, top, art.width + 1, height - 2 * top, plate)
        else:
            art = _pattern("checker", width, height)
    elif isinstance(tile, str):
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
