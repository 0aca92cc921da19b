"""Sheets of glyphs of one size: fonts, icons and card faces.

A file starts with four bytes: the width, the height, the body (the height in which a capital is
centred) and whether it is packed. The strips of each glyph follow, from code 32 on. In a packed
file each glyph is deflated, and a table of their offsets comes first. Glyphs are read from flash
as they are needed.
"""

from __future__ import annotations

from struct import unpack
from zlib import decompress

from snail.ui.mark import Mark, Painter
from snail.ui.text import SYMBOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.ui.canvas import Canvas

_FOLDER = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/sheets/"
_CACHE_BYTES = 3072

_sheets: dict[str, Sheet] = {}
_fonts: dict[str, Font] = {}


class Sheet(Painter):
    """It paints a mark whose content is the codes of a row of glyphs."""

    def __init__(self, name: str) -> None:
        self.name = name
        with open(_FOLDER + name + ".fnt", "rb") as file:
            self.width, self.height, self.body, self._packed = file.read(4)
        self.tables: list[dict[int, bytes]] = [{} for _ in range(0, self.height, 16)]
        """For each strip from the top, the glyphs that have been read so far."""

    def mark(self, x: int, y: int, content: str | bytes) -> Mark:
        return Mark(x, y, len(content) * self.width, self.height, self, content)

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        canvas.draw(self.strips(mark.content), x, y, mark.width, mark.height)

    def strips(self, codes: Sequence[int]) -> list[int]:
        """Glyphs side by side are their bytes end to end, so a line of text is one `join`."""
        strips = []
        for table in self.tables:
            try:
                line = b"".join([table[code] for code in codes])
            except KeyError:
                self.read(codes)
                line = b"".join([table[code] for code in codes])
            strips.append(int.from_bytes(line, "little"))
        return strips

    def read(self, codes: Sequence[int]) -> None:
        """Make sure that `tables` holds these glyphs."""
        tables = self.tables
        step = 2 * self.width
        size = step * len(tables)
        if len(tables[0]) * size > _CACHE_BYTES:
            for table in tables:
                table.clear()
        with open(_FOLDER + self.name + ".fnt", "rb") as file:
            for code in codes:
                if code in tables[0]:
                    continue
                number = code - 32 if code < 256 else 95 + SYMBOLS.find(chr(code))
                if self._packed:
                    file.seek(4 + 2 * number)
                    start, end = unpack(">HH", file.read(4))
                    file.seek(start)
                    glyph = decompress(file.read(end - start), -9)
                else:
                    file.seek(4 + number * size)
                    glyph = file.read(size)
                for at, table in enumerate(tables):
                    table[code] = glyph[at * step : (at + 1) * step] if size > step else glyph


class Font(Sheet):
    """It paints a mark whose content is one line of text, as `text.plain` gives it."""

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        canvas.draw(self.line(mark.content), x, y, mark.width, mark.height)

    def line(self, text: str) -> list[int]:
        data = text.encode()  # for ASCII, this is much the quickest way to the characters' codes
        return self.strips(data if len(data) == len(text) else [ord(letter) for letter in text])

    def words(self, mark: Mark) -> str:
        return str(mark.content)


def get(name: str) -> Sheet:
    return _sheets.get(name) or _sheets.setdefault(name, Sheet(name))


def font(name: str) -> Font:
    return _fonts.get(name) or _fonts.setdefault(name, Font(name))


def forget() -> None:
    """Let go of every sheet, and so of the glyphs that were read."""
    _sheets.clear()
    _fonts.clear()
