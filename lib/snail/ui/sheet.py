"""Sheets of glyphs of one size: fonts, icons and card faces.

A file holds the width, the height and the body (the height in which a capital is centred), then
the strips of each glyph from code 32 on. Glyphs are read from flash as they are needed.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark

_FOLDER = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/sheets/"
_CACHE_BYTES = 3072

loaded: dict[str, Sheet] = {}


class Sheet:
    def __init__(self, name: str) -> None:
        self.name = name
        self._path = _FOLDER + name + ".fnt"
        with open(self._path, "rb") as file:
            self.width, self.height, self.body = file.read(3)
        self.tables: list[dict[int, bytes]] = [{} for _ in range(0, self.height, 16)]
        """For each strip from the top, the glyphs read so far."""

    def mark(self, x: int, y: int, codes: bytes) -> Mark:
        return x, y, len(codes) * self.width, self.height, self, codes

    def strips(self, codes: bytes, width: int, height: int) -> list[int]:
        """Glyphs side by side are their bytes end to end, so a line of text is one join."""
        strips = []
        for table in self.tables:
            try:
                glyphs = [table[code] for code in codes]
            except KeyError:
                self.read(codes)
                glyphs = [table[code] for code in codes]
            strips.append(int.from_bytes(b"".join(glyphs), "little"))
        return strips

    def read(self, codes: bytes) -> None:
        """Make sure that `tables` holds these glyphs."""
        tables = self.tables
        step = 2 * self.width
        size = step * len(tables)
        if len(tables[0]) * size > _CACHE_BYTES:
            for table in tables:
                table.clear()
        with open(self._path, "rb") as file:
            for code in codes:
                if code not in tables[0]:
                    file.seek(3 + (code - 32) * size)
                    for table in tables:
                        table[code] = file.read(step)


def get(name: str) -> Sheet:
    if name not in loaded:
        loaded[name] = Sheet(name)
    return loaded[name]
