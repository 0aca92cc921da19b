"""Breaks paragraphs into lines, and draws them in a book face or in one of the screen's fonts."""

from __future__ import annotations

import gc

from snail.ui.characters import substitute
from snail.ui.charset import FILLER
from snail.ui.mark import Mark, Painter
from snail.ui.reflow import HEADING, ITEM, PROSE, VERSE
from snail.ui.sheet import Font
from snail.ui.text import code_points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.ui.canvas import Canvas
    from snail.ui.reflow import Paragraph

# Lines are broken in a paragraph's outline, which has one byte for each character. ASCII stands for
# itself, these have codes of their own, and any other character is 128 + its width.
_NO_BREAK_SPACE = b"\x02"
_OUTLINE = {"\xa0": _NO_BREAK_SPACE, "–": b"\x03", "—": b"\x04"}
_DASHES = b"-", b"\x03", b"\x04"
_JUSTIFIED_FROM = 38  # letters in a line; a shorter one would get holes
_MOST_GLYPHS = 190


class BookFace(Font):
    """A proportional font. In its file, the first column of a glyph is the width of the rest."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        for first in 32, 64, 96:
            self.read(range(first, min(first + 32, 127)))

    def read(self, codes: Sequence[int]) -> None:
        """Made among the garbage of inflating, glyphs would lie all over the heap and cut it up.

        So the new ones pass through one string, and are made anew once that garbage has gone.
        """
        if len(self.tables[0]) > _MOST_GLYPHS:
            for table in self.tables:
                table.clear()
        new = list({code for code in codes if code not in self.tables[0]})
        super().read(new)
        sizes = [2 * self.tables[0][code][0] for code in new]
        for table in self.tables:
            joined = b"".join([table.pop(code)[2 : 2 + size] for code, size in zip(new, sizes)])
            if len(new) > 8:
                gc.collect()
            at = 0
            for code, size in zip(new, sizes):
                table[code] = joined[at : at + size]
                at += size

    def _make_room(self) -> None:
        """A page needs more glyphs than the other sheets may hold. They go with the pager."""

    def width_of(self, code: int) -> int:
        if code not in self.tables[0]:
            self.read((code,))
        return len(self.tables[0][code]) >> 1


class _Pen(Painter):
    """Paints a line in a book face: as it is, stretched to its mark's width, or bold."""

    def __init__(self, face: BookFace, is_justified: bool, is_bold: bool) -> None:
        self._face = face
        self._is_justified = is_justified
        self._is_bold = is_bold

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        codes = list(code_points(mark.content))
        try:
            rows = [[table[code] for code in codes] for table in self._face.tables]
        except KeyError:
            self._face.read(codes)
            rows = [[table[code] for code in codes] for table in self._face.tables]
        if not self._is_bold:
            _stretch(rows, codes, mark.width, self._is_justified)
        between = b"\0\0" if self._is_bold else b""
        # The indent is painted too: the canvas keeps a mask for each width that it is given.
        indent = 0 if self._is_bold else mark.x
        for row in rows:
            row.insert(0, bytes(2 * indent))
        strips = [int.from_bytes(between.join(row), "little") for row in rows]
        if self._is_bold:
            strips = [strip | strip >> 16 for strip in strips]
        canvas.draw(strips, x - indent, y, mark.width + indent, mark.height)

    def words(self, mark: Mark) -> str:
        return str(mark.content)


def _stretch(rows: list[list[bytes]], codes: list[int], width: int, is_justified: bool) -> None:
    """Widen a line's spaces until it fills `width`; or, if they would gape, by one pixel."""
    gaps = codes.count(32)
    spare = width - (sum(map(len, rows[0])) >> 1)
    if not is_justified or spare > 12 * gaps:
        spare = min(spare, gaps)
    at = -1
    while gaps and spare > 0:
        at = codes.index(32, at + 1)
        extra = spare // gaps
        for row in rows:
            row[at] += bytes(2 * extra)
        spare, gaps = spare - extra, gaps - 1


class Setter:
    """Sets paragraphs in one font, to one width in pixels."""

    def __init__(self, font: Font, width: int) -> None:
        self.font = font
        self.width = width
        self._face = face = font if isinstance(font, BookFace) else None
        self.is_typeset = bool(face)
        widths = {code: self._width_of(code) for code in range(32, 127)}
        widths[FILLER[0]] = 0
        self._widths = widths
        self._letter = widths[ord("e")]
        if face:
            self._ragged, self._bold = _Pen(face, False, False), _Pen(face, False, True)
            is_justified = width >= _JUSTIFIED_FROM * self._letter
            self._filled = _Pen(face, is_justified, False)
            widths[32] += not is_justified  # only a justified line may have its spaces tight

    def _width_of(self, code: int) -> int:
        return self._face.width_of(code) if self._face else self.font.width

    def _stand_in(self, character: str) -> bytes:
        """Raises KeyError for a glyph that has not been read: the stack has no room for that."""
        face = self._face
        width = len(face.tables[0][ord(character)]) >> 1 if face else self.font.width
        stand_in = _OUTLINE.get(character) or bytes((128 + width,))
        self._widths[stand_in[0]] = width
        return stand_in

    def _measure(self, text: str) -> int:
        return sum([self._width_of(code) for code in code_points(text)])

    def _indent(self, paragraph: Paragraph, is_first: bool) -> int:
        indent: int = paragraph.indent * self._letter
        if paragraph.kind == HEADING and self._face:
            return 0
        if is_first:
            return min(indent, self.width >> 1)
        if paragraph.kind == ITEM:
            marker = paragraph.text.partition(b" ")[0].decode()
            indent += self._measure(marker + " ") + self.is_typeset
        elif paragraph.kind == VERSE:
            indent += (3 if self._face else 2) * self._letter
        else:
            return 0
        return min(indent, self.width >> 1)

    def line_starts(self, paragraphs: list[Paragraph]) -> list[int]:
        """The position of each line."""
        starts = []
        for paragraph in paragraphs:
            outline = paragraph.text
            if len(outline.decode()) < len(outline):
                leads = [code for code in set(outline) if code >= 0xC0]
                while leads:
                    try:
                        outline, leads = substitute(outline, leads, self._stand_in), []
                    except KeyError:
                        self.font.read(_codes_in(paragraph.text))
            starts.append(paragraph.place)
            widths = self._widths
            if paragraph.kind == HEADING and self._face:
                widths = {code: width and width + 1 for code, width in widths.items()}
            room = self.width - self._indent(paragraph, True)
            later = self.width - self._indent(paragraph, False)
            dashes = [dash for dash in _DASHES if dash in outline]
            at = 0
            while True:
                at = _line_end(outline, at, self._fit(outline, at, room, widths), dashes)
                if at >= len(outline):
                    break
                starts.append(paragraph.start + at)
                room = later
        return starts

    def _fit(self, outline: bytes, start: int, room: int, widths: dict[int, int]) -> int:
        """Where the first character that does not fit is. One always fits."""
        size = len(outline)
        end = min(size, start + room // self._letter)
        room -= sum(map(widths.get, outline[start:end]))  # type: ignore[arg-type]
        while end < size and room >= 0:
            room -= widths[outline[end]]
            end += 1
        while room < 0:
            end -= 1
            room += widths[outline[end]]
        return max(end, start + 1)

    def mark(self, paragraph: Paragraph, text: str, is_first: bool, is_last: bool, y: int) -> Mark:
        """The mark for `text`, which is one of a paragraph's lines."""
        text = text.replace("\x01", "").replace("\xa0", " ").rstrip()
        x = self._indent(paragraph, is_first)
        if not self._face:
            return self.font.mark(0, y, " " * (x // self._letter) + text)
        if paragraph.kind == HEADING:
            width = min(self.width, self._measure(text) + len(text))
            return Mark((self.width - width) >> 1, y, width, self.font.height, self._bold, text)
        pen = self._filled if paragraph.kind == PROSE and not is_last else self._ragged
        return Mark(x, y, self.width - x if text else 0, self.font.height, pen, text)


def _codes_in(text: bytes) -> list[int]:
    codes: set[int] = set()
    start = 0
    while start < len(text):  # a little at a time, as a list of codes is large
        end = text.find(b" ", start + 64) + 1 or len(text)
        codes.update(code_points(text[start:end].decode()))
        start = end
    return [code for code in codes if code > 127]


def _line_end(outline: bytes, start: int, limit: int, dashes: list[bytes]) -> int:
    """Where the next line starts: after a space or a dash, or a no-break space, or at `limit`."""
    size = len(outline)
    if limit >= size:
        return size
    end = outline.rfind(b" ", start, limit + 1) + 1
    if end < limit - 1:
        for dash in dashes:
            after = outline.rfind(dash, max(start, end) + 1, limit) + 1
            if after and not outline.startswith(dash, after):
                end = after
    end = end or outline.rfind(_NO_BREAK_SPACE, start + 1, limit + 1) + 1 or limit
    while end < size and outline[end] in (1, 32):  # fillers and spaces
        end += 1
    return end
