"""A level's map of tiles, and where a moving box first meets a solid one."""

from __future__ import annotations

from snail.arcade.description import fail
from snail.arcade.sprites import FINE, Box, Sprite
from snail.arcade.sweep import BOXES, BoxTest, Contact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Bitmap, Surface, TileMap


class Terrain(BoxTest):
    """As a test, it takes the whole map for `b`, so (x, y) is the place of `a` in the world."""

    map: TileMap

    def __init__(
        self, spec: dict[str, Any], surface: Surface, scale: float, pixel_art: bool
    ) -> None:
        self._rows: list[str] = spec["rows"]
        side = max(1, round(spec["size"] * scale))
        self._tile = Box(side * FINE, side * FINE)
        self.width = max([len(row) for row in self._rows]) * side * FINE
        self.height = len(self._rows) * side * FINE
        self._solid = {ord(letter) for letter in spec.get("solid", "")}
        self._looks = {" ": surface.bitmap([0] * side, side)}
        for letter, art in spec["tiles"].items():
            where = "tile %r" % letter
            if "image" in art:
                art = dict(art, within=(spec["size"], spec["size"]))
            bitmap = Sprite(where, art, surface, scale, pixel_art).frames[0]
            if max(bitmap.width, bitmap.height) > side:
                fail(where, "size", "of the map is too small for it")
            self._looks[letter] = _on_floor(surface, bitmap, side)

    def show(self, surface: Surface) -> None:
        self.map = surface.tiles(self._rows, self._looks)
        self._rows, self._looks = [], {}  # the map has its own copies

    def places(self, letter: str, box: Box, unit: float) -> list[tuple[float, float]]:
        """Where an object stands on the floor of each cell that has this letter, in units."""
        side = self._tile.width
        found = []
        for row, letters in enumerate(self._rows):
            column = letters.find(letter)
            while column >= 0:
                x = column * side + (side - box.width) // 2 - box.left
                found.append((x / unit, ((row + 1) * side - box.height - box.top) / unit))
                column = letters.find(letter, column + 1)
        return found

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


def _on_floor(surface: Surface, bitmap: Bitmap, side: int) -> Bitmap:
    """A square bitmap, with this one standing in the middle of its foot."""
    spare = side - bitmap.width
    columns = [column << side - bitmap.height for column in bitmap.columns]
    return surface.bitmap([0] * (spare // 2) + columns + [0] * (spare - spare // 2), side)
