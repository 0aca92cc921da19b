"""The board of tiles that `snail.grid` makes."""

from __future__ import annotations

from micropython import const

from snail.ui import tiles
from snail.ui.canvas import ERASE, Area, Canvas
from snail.ui.mark import Mark, solid
from snail.ui.widget import Block, Board, Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Frame
    from snail.ui.style import Geometry, Style
    from snail.ui.tiles import Art, Tile

_MOST_CELLS = const(2048)
_MOST_LOOKS = const(40)
_MOST_FLIPPED = const(24)  # more cells than this are quicker to paint by rows


class Grid(Board):
    """`grid[x, y]` is the tile in a cell, None when it is empty. docs/api.md lists the tiles."""

    def __init__(self, panel: Geometry, columns: int, rows: int, border: bool, digits: int) -> None:
        super().__init__("board")
        if not 0 <= digits <= 9:
            raise ValueError("grid() needs 0 to 9 digits, not %d" % digits)
        self._digits = digits
        self._line = 1 if digits else panel.styles[0].pad >> 1
        self._edge = 1 if digits else self._line + 1 if border else 0
        """The width of the border, with the air inside it."""
        if not columns and not rows:
            width, height = panel.field()
            side, taken = panel.natural_cell, 2 * self._edge
            if digits:
                side, taken = (10 if panel.compact else 17 if panel.width < 300 else 29) * digits, 1
            columns, rows = (width - taken) // side, (height - taken) // side
        if columns < 1 or rows < 1 or columns * rows > _MOST_CELLS:
            raise ValueError("grid() needs 1 to 2,048 cells, not %d by %d" % (columns, rows))
        self.columns = columns
        self.rows = rows
        self.lines = True
        """Whether the rules and the border are drawn. Without them, their room is left blank."""
        self._cells: list[Tile] = [None] * (columns * rows)
        self._cursor = self._painted_cursor = -1
        self._painted: dict[int, Tile] = {}
        """For each cell that was set since the last frame, the tile that the screen shows."""
        self._cell = tiles.Cell(0, 0, False)
        self._looks: list[dict[Tile, bytes]] = [{}]
        """For each strip of a cell, how each tile looks at the size `_cell`."""

    def _index(self, place: tuple[int, int]) -> int:
        try:
            x, y = place
            if 0 <= x | 0 < self.columns and 0 <= y | 0 < self.rows:  # `|` refuses a float
                return y * self.columns + x
        except (TypeError, ValueError):
            raise TypeError("a grid's cell is two whole numbers, x and y, not %r" % (place,))
        raise IndexError("no cell (%d, %d) in a %d by %d grid" % (x, y, self.columns, self.rows))

    def __getitem__(self, place: tuple[int, int]) -> Tile:
        return self._cells[self._index(place)]

    def __setitem__(self, place: tuple[int, int], tile: Tile) -> None:
        at = self._index(place)
        old = self._cells[at]
        if tile is not old:
            if tile is not None and type(tile) is not tiles.Art:
                tiles.check(tile)
            self._painted.setdefault(at, old)
            self._cells[at] = tile

    def tiles(self, *sheets: str) -> list[Art]:
        """Tiles that fill their cells, from a sheet of pictures in each of some sizes."""
        return tiles.cut(sheets)

    def clear(self) -> None:
        """Empty every cell."""
        for at, tile in enumerate(self._cells):
            if tile is not None:
                self._painted.setdefault(at, tile)
                self._cells[at] = None

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The cell that is shown inverted, if any."""
        at = self._cursor
        return None if at < 0 else (at % self.columns, at // self.columns)

    @cursor.setter
    def cursor(self, place: tuple[int, int] | None) -> None:
        self._cursor = -1 if place is None else self._index(place)

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        edge, line, ruled = self._edge, self._line, self._digits > 0
        across = (width - 2 * edge + ruled) // self.columns
        down = (room - 2 * edge + ruled) // self.rows
        w = h = min(across, down)
        if ruled:
            w = min(across, max(h, tiles.width_for(self._digits, h)))
        elif edge:
            style.cell = h
        else:  # it stands for a piece of the last grid with a border, if there was one
            w = h = min(h, style.cell or h)
        if h < (9 if ruled else 2) or w < 5 * self._digits + 1:
            return None
        inner_width, inner_height = w * self.columns - ruled, h * self.rows - ruled
        outer_width, height = inner_width + 2 * edge, inner_height + 2 * edge
        x = (width - outer_width) >> 1 if item.centered or edge else 0
        marks = [Mark(x + edge, edge, inner_width, inner_height, self, tiles.Cell(w, h, ruled))]
        if edge and self.lines:
            for y in 0, height - line:
                marks.append(solid(x, y, outer_width, line))
            for side in x, x + outer_width - line:
                marks.append(solid(side, line, line, height - 2 * line))
        return Block(height, marks)

    def update(self, frame: Frame, mark: Mark) -> list[Area]:
        """In a few small cells, flip just the pixels that differ. That makes next to no garbage."""
        w, h, _ = mark.content
        has_cursor = self._cursor >= 0 or self._painted_cursor >= 0
        if h > 8 or has_cursor or len(self._painted) > _MOST_FLIPPED:
            return self.take_changes(mark)
        looks, bands, spans = self._looks[0], frame.bands, frame.spans
        for at, old in self._painted.items():
            try:
                before, after = looks[old], looks[self._cells[at]]
            except KeyError:  # painting draws the new tile, and covers what has been flipped
                return self.take_changes(mark)
            if before != after:
                x, y = mark.x + at % self.columns * w, mark.y + at // self.columns * h
                for top in range(y & -8, y + h, 8):  # a byte of the frame is 8 rows of a column
                    band, start, up = bands[top >> 4], 2 * x + (top >> 3 & 1), top + 8 - y
                    for n in range(0, 2 * w, 2):
                        band[start + n] ^= (before[n] ^ after[n]) << 8 >> up & 255
                    left, right = spans.get(top >> 4, (x, x))
                    spans[top >> 4] = x if x < left else left, x + w if x + w > right else right
        self._painted.clear()
        return []

    def take_changes(self, mark: Mark) -> list[Area]:
        changed = [at for at, tile in self._painted.items() if tile != self._cells[at]]
        if self._cursor != self._painted_cursor:
            changed += [at for at in (self._cursor, self._painted_cursor) if at >= 0]
        self._painted.clear()
        self._painted_cursor = self._cursor
        w, h, ruled = mark.content
        blocks: list[list[int]] = []  # the first column and row of each, and the last
        for at in sorted(changed):
            row, column = divmod(at, self.columns)
            # A row of cells is painted with one `join`, so a wider area costs little more.
            if blocks and row <= blocks[-1][3] + 1:
                block = blocks[-1]
                block[3] = row
                if column < block[0]:
                    block[0] = column
                elif column > block[2]:
                    block[2] = column
            else:
                blocks.append([column, row, column, row])
        x, y = mark.x, mark.y
        return [
            Area(x + left * w, y + top * h, x + (right + 1) * w - ruled, y + (foot + 1) * h - ruled)
            for left, top, right, foot in blocks
        ]

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        w, h, ruled = cell = mark.content
        if cell != self._cell or len(self._looks[0]) > _MOST_LOOKS:
            self._cell, self._looks = cell, [{} for _ in range(0, h, 16)]
        columns = self.columns
        first, end = max(0, (canvas.left - x) // w), min(columns, (canvas.right - 1 - x) // w + 1)
        last_row = min(self.rows - 1, (canvas.bottom - 1 - y) // h)
        for row in range(max(0, (canvas.top - y) // h), last_row + 1):
            shown = self._cells[row * columns + first : row * columns + end]
            canvas.draw(self._strips(shown), x + first * w, y + row * h, (end - first) * w, h)
        if self._cursor >= 0:
            row, column = divmod(self._cursor, columns)
            canvas.fill(x + column * w, y + row * h, w - ruled, h - ruled)
        if ruled and self.lines:
            _paint_rules(canvas, mark, x, y)
        if canvas.covered:  # rub out the cells that a box would slice
            left, top, right, bottom = canvas.covered
            left, top = left - (left - x) % w, top - (top - y) % h
            width, height = right + (x - right) % w - left, bottom + (y - bottom) % h - top
            inside = canvas.within(x, y, x + mark.width, y + mark.height)
            inside.fill(left, top, width, height, ERASE)

    def _strips(self, row: list[Tile]) -> list[int]:
        """A row of tiles is joined like a line of text."""
        for tile in set(row):
            if tile not in self._looks[0]:
                for looks, strip in zip(self._looks, tiles.draw(tile, self._cell)):
                    looks[tile] = strip
        return [
            int.from_bytes(b"".join(map(looks.__getitem__, row)), "little") for looks in self._looks
        ]

    def words(self, mark: Mark) -> str:
        """The numbers on a ruled grid, row by row."""
        if not self._digits:
            return ""
        shown = [
            str(tile) if isinstance(tile, int) else getattr(tile, "label", "") or "."
            for tile in self._cells
        ]
        starts = range(0, len(shown), self.columns)
        return " / ".join([" ".join(shown[at : at + self.columns]) for at in starts])


def _paint_rules(canvas: Canvas, mark: Mark, x: int, y: int) -> None:
    """The dotted lines between the cells."""
    w, h, _ = mark.content
    down = [0xAAAA] * ((mark.height + 15) >> 4)
    across = [int.from_bytes(b"\0\0\1\0" * (mark.width >> 1), "little")]
    for left in range(x + w - 1, x + mark.width, w):
        canvas.draw(down, left, y, 1, mark.height)
    for top in range(y + h - 1, y + mark.height, h):
        canvas.draw(across, x, top, mark.width, 1)
