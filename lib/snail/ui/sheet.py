"""Sheets of glyphs of one size: fonts, icons and card faces.

A file starts with four bytes: the width, the height, the body (the height in which a capital is
centred) and whether it is packed. The strips of each glyph follow, from code 32 on. In a packed
file each glyph is deflated, and a table of their offsets comes first. Glyphs are read from flash
as they are needed.
"""

from __future__ import annotations

from struct import unpack
from zlib import decompress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark

_FOLDER = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/sheets/"
_CACHE_BYTES = 3072
_from_bytes, _join = int.from_bytes, b"".join  # looking these up for each line is slow

loaded: dict[str, Sheet] = {}


class Sheet:
    def __init__(self, name: str) -> None:
        self.name = name
        self._path = _FOLDER + name + ".fnt"
        with open(self._path, "rb") as file:
            self.width, self.height, self.body, self._packed = file.read(4)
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
            strips.append(_from_bytes(_join(glyphs), "little"))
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
                    if self._packed:
                        file.seek(2 * code - 60)
                        start, end = unpack(">HH", file.read(4))
                        file.seek(start)
                        glyph = decompress(file.read(end - start), -9)
                    else:
                        file.seek(4 + (code - 32) * size)
                        glyph = file.read(size)
                    at = 0
                    for table in tables:
                        table[code] = glyph[at : at + step] if size > step else glyph
                        at += step


def get(name: str) -> Sheet:
    return loaded[name] if name in loaded else loaded.setdefault(name, Sheet(name))
