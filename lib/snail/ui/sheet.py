"""Sheets of glyphs: fonts, icons and card faces. Glyphs are read from flash as they are needed.

docs/text.md describes the files.
"""

from __future__ import annotations

from struct import unpack
from zlib import decompress

from micropython import const

from snail.ui.mark import Mark, Painter
from snail.ui.text import code_points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from snail.ui.canvas import Canvas

_FOLDER = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/sheets/"
SYMBOLS = "□◀▲▶▼…€№ȘșȚțҐґ‘’‚“”„‹›–—•†‡‰™"
"""The glyphs that a font has in the place of the codes from 127 on."""

_CACHE_BYTES = const(6500)
_OVERHEAD = const(32)  # bytes of RAM for each strip of a glyph, besides its pixels

_INFLATING = const(322)  # a tuple of this length fills the 1,296 bytes that zlib needs in one piece

_open: dict[str, Any] = {}
_set_aside = [(0,) * _INFLATING]


class Sheet(Painter):
    """It paints a mark whose content is the codes of a row of glyphs."""

    def __init__(self, name: str) -> None:
        self.name = name
        with open(_FOLDER + name + ".fnt", "rb") as file:
            self.width, self.height, self.body, self._raw, self._single, self._group = file.read(6)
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
        self._make_room()
        held = -1
        with open(_FOLDER + self.name + ".fnt", "rb") as file:
            # In order, so that each group is inflated once.
            for code in sorted({code for code in codes if code not in tables[0]}):
                number = code - 32 if code < 0x180 else number_of(code)
                if number < self._raw:
                    file.seek(6 + number * size)
                    glyph = file.read(size)
                else:
                    piece, place = number - self._raw, 0
                    if piece >= self._single:
                        piece, place = divmod(piece - self._single, self._group)
                        piece += self._single
                    if piece != held:
                        file.seek(6 + self._raw * size + 2 * piece)
                        start, end = unpack(">HH", file.read(4))
                        file.seek(start)
                        held, glyphs = piece, _inflate(file.read(end - start))
                    glyph = glyphs[place * size : (place + 1) * size]
                for at, table in enumerate(tables):
                    table[code] = glyph[at * step : (at + 1) * step] if size > step else glyph

    def _make_room(self) -> None:
        """Once all sheets together hold too much, each starts again with no glyphs."""
        sheets = [self] + [one for one in _open.values() if one is not self]
        held = [
            len(one.tables) * len(one.tables[0]) * (2 * one.width + _OVERHEAD) for one in sheets
        ]
        if sum(held) > _CACHE_BYTES:
            _empty(sheets)


class Font(Sheet):
    """It paints a mark whose content is one line of text, as `text.plain` gives it."""

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        text = mark.content
        if x < canvas.left or x + mark.width > canvas.right:  # only the letters that show
            first = max(0, canvas.left - x) // self.width
            text = text[first : (canvas.right - x) // self.width + 1]
            x += first * self.width
        canvas.draw(self.line(text), x, y, len(text) * self.width, mark.height)

    def line(self, text: str) -> list[int]:
        data = text.encode()
        return self.strips(data if len(data) == len(text) else code_points(text))

    def words(self, mark: Mark) -> str:
        return str(mark.content)


def _inflate(data: bytes) -> bytes:
    """A heap that is nearly full has only small holes, so a large enough one is kept for this."""
    try:
        return decompress(data, -11)
    except MemoryError:
        _set_aside.clear()
        try:
            return decompress(data, -11)
        finally:  # after a failure too, or the next attempt would find the hole cut up
            _set_aside.append((0,) * _INFLATING)


def number_of(code: int) -> int:
    """Where a character past Latin Extended-A is in a font. One that it lacks gives the box."""
    if 0x380 <= code < 0x3D0:  # Greek
        return code - 0x380 + 352
    if 0x400 <= code < 0x460:  # Cyrillic
        return code - 0x400 + 432
    return 95 + max(0, SYMBOLS.find(chr(code)))


def get(name: str) -> Sheet:
    found: Sheet = _open.get(name) or _open.setdefault(name, Sheet(name))
    return found


def font(name: str) -> Font:
    found: Font = _open.get(name) or _open.setdefault(name, Font(name))
    return found


def _empty(sheets: Iterable[Sheet]) -> None:
    for one in sheets:
        for table in one.tables:
            table.clear()


def forget_glyphs() -> None:
    _empty(_open.values())


def forget() -> None:
    """Let go of every sheet, and so of the glyphs that were read."""
    _open.clear()
