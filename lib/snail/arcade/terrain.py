"""A level's map of tiles, and where a moving box first meets a solid one."""

from __future__ import annotations

from snail.arcade.bodies import Box
from snail.arcade.sweep import BOXES, BoxTest, Contact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail import TileMap


class Terrain(BoxTest):
    """As a test, it takes the whole map for `b`, so (x, y) is the place of `a` in the world."""

    map: TileMap

    def __init__(self, side: int, solid: str) -> None:
        """`side` is a tile's, in fine units. `solid` has the letters that nothing passes."""
        self._tile = Box(side, side)
        self._solid = {ord(letter) for letter in solid}

    def _solid_cells(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
        side, tiles, solid = self._tile.width, self.map, self._solid
        columns = range(max(0, left // side), min(tiles.columns, (right - 1) // side + 1))
        found = []
        for row in range(max(0, top // side), min(tiles.rows, (bottom - 1) // side + 1)):
            cells = tiles.cells[row]
            for column in columns:
                if cells[column] in solid:
                    found.append((column, row))
        return found

    def overlaps(self, a: Box, b: Box, x: int, y: int) -> bool:
        return bool(self._solid_cells(x, y, x + a.width, y + a.height))

    def sweep(self, a: Box, b: Box, x: int, y: int, dx: int, dy: int) -> Contact | None:
        left, right = (x + dx, x + a.width) if dx < 0 else (x, x + dx + a.width)
        top, bottom = (y + dy, y + a.height) if dy < 0 else (y, y + dy + a.height)
        cells = self._solid_cells(left, top, right, bottom)
        first, tile = None, self._tile
        for column, row in cells:
            left, top = column * tile.width, row * tile.height
            if BOXES.overlaps(a, tile, x - left, y - top):
                continue  # a body that was put inside a tile may leave it
            hit = BOXES.sweep(a, tile, x - left, y - top, dx, dy)
            # A side that joins another solid tile is inside the wall, and must catch nothing.
            if hit and (column - hit.way_x, row - hit.way_y) not in cells:  # noqa: SIM102
                if not first or hit.share < first.share:
                    first = Contact(hit.share, left + hit.x, top + hit.y, hit.way_x, hit.way_y)
        return first
