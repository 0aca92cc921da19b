"""A board of tiles that repaints only the cells that changed."""

from __future__ import annotations

from snail.ui import tiles
from snail.ui.board import Board
from snail.ui.frame import SOLID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.frame import Frame
    from snail.ui.layout import Layout
    from snail.ui.tiles import Cell, Tile

_MOST_CELLS = 2048


class Grid(Board):
    """`grid[x, y]` is the tile in a cell, None when it is empty. docs/api.md lists the tiles."""

    def __init__(self, layout: Layout, columns: int, rows: int, border: bool, digits: int) -> None:
        self._line = layout.styles[0].pad >> 1
        self._edge = self._line + 1 if border else 0
        self._digits = digits
        if not columns and not rows:
            width, height = layout.field()
            side = tiles.natural_side(layout, digits)
            around = 1 if digits else 2 * self._edge
            columns, rows = (width - around) // side, (height - around) // side
        if columns < 1 or rows < 1 or columns * rows > _MOST_CELLS:
            raise ValueError("grid() needs 1 to 2,048 cells, not %d by %d" % (columns, rows))
        self.columns = columns
        self.rows = rows
        self._cells: list[Tile] = [None] * (columns * rows)
        self._cursor = -1
        self._painted: dict[int, tuple[Tile, bool]] = {}
        """For each cell changed since it was painted: its tile then, and if it had the cursor."""
        self._looks: dict[Tile, int] = {}
        self._cell: Cell = (0, 0, 0)

    def _index(self, place: tuple[int, int]) -> int:
        x, y = place
        if 0 <= x < self.columns and 0 <= y < self.rows:
            return y * self.columns + x
        raise IndexError("no cell (%d, %d) in a %d by %d grid" % (x, y, self.columns, self.rows))

    def __getitem__(self, place: tuple[int, int]) -> Tile:
        return self._cells[self._index(place)]

    def __setitem__(self, place: tuple[int, int], tile: Tile) -> None:
        x, y = place
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        at = y * self.columns + x if inside else self._index(place)  # a call costs a game 20 us
        old = self._cells[at]
        if tile != old:
            if tile not in self._looks:
                tiles.check(tile)
            if at not in self._painted:
                self._painted[at] = old, at == self._cursor
            self._cells[at] = tile

    def clear(self) -> None:
        """Empty every cell."""
        for at, tile in enumerate(self._cells):
            if tile is not None:
                self[at % self.columns, at // self.columns] = None

    @property
    def cursor(self) -> tuple[int, int] | None:
        """The cell that is shown inverted, if any."""
        at = self._cursor
        return None if at < 0 else (at % self.columns, at // self.columns)

    @cursor.setter
    def cursor(self, place: tuple[int, int] | None) -> None:
        to = -1 if place is None else self._index(place)
        for at in self._cursor, to:
            if at >= 0 and at not in self._painted:
                self._painted[at] = self._cells[at], at == self._cursor
        self._cursor = to

    def fit(self, layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
        ruled = 1 if self._digits else 0
        edge = ruled or self._edge
        across = (width - 2 * edge + ruled) // self.columns
        down = (room - 2 * edge + ruled) // self.rows
        w = h = min(across, down)
        if not edge:  # it stands for a piece of the last board, if there was one
            w = h = min(h, layout.cell or h)
        elif not ruled:
            layout.cell = h
        if ruled:
            w = min(across, max(h, tiles.width_for(self._digits, h)))
        if h < (9 if ruled else 2) or w < 5 * self._digits + 1:
            return None
        inner_w, inner_h = w * self.columns - ruled, h * self.rows - ruled
        outer_w, outer_h = inner_w + 2 * edge, inner_h + 2 * edge
        x = (width - outer_w) >> 1 if item[1] or edge else 0
        marks: list[Mark] = [(x + edge, edge, inner_w, inner_h, self, (w, h, self._digits))]
        if edge:
            line = ruled or self._line
            marks.append((x, 0, outer_w, outer_h, SOLID, False))
            marks.append((x + line, line, outer_w - 2 * line, outer_h - 2 * line, SOLID, False))
        return outer_h, marks

    def _look(self, tile: Tile) -> int:
        """A tile's picture: its strips end to end in one integer."""
        if len(self._looks) > 40:
            self._looks.clear()
        self._looks[tile] = look = tiles.draw(tile, self._cell)
        return look

    def flip(self, frame: Frame, mark: Mark) -> None:
        left, top, width, height, _, (w, h, ruled) = mark
        self._painted = {
            at: (None, False)
            for at, tile in enumerate(self._cells)
            if tile is not None or at == self._cursor
        }
        self.repaint(frame, mark)
        if ruled:
            for x in range(w - 1, width, w):
                frame.paint((left + x, top, 1, height, tiles.DOTTED, False))
            for y in range(h - 1, height, h):
                frame.paint((left, top + y, width, 1, tiles.DOTTED, False))

    def repaint(self, frame: Frame, mark: Mark) -> None:
        if not self._painted:
            return
        left, top, _, _, _, cell = mark
        w, h, _ = cell
        if cell != self._cell:
            self._cell = cell
            self._looks.clear()
        columns, looks = self.columns, self._looks
        for at, (old, was_lit) in self._painted.items():
            new = self._cells[at]
            bits = looks[new] if new in looks else self._look(new)
            bits ^= looks[old] if old in looks else self._look(old)
            if was_lit != (at == self._cursor):
                bits ^= looks["cursor"] if "cursor" in looks else self._look("cursor")
            if bits:
                x = left + at % columns * w
                strips = [bits] if h <= 16 else tiles.split(bits, w, h)
                frame.toggle(frame.place(strips, x, top + at // columns * h, h), x, x + w)
        self._painted = {}

    def words(self, cell: Cell) -> str:
        """The numbers on a ruled grid, row by row."""
        if not self._digits:
            return ""
        shown = [str(tile) if isinstance(tile, int) else "." for tile in self._cells]
        starts = range(0, len(shown), self.columns)
        return " / ".join([" ".join(shown[at : at + self.columns]) for at in starts])
