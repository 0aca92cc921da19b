"""Breaks paragraphs into lines, and draws them in a book face or in one of the screen's fonts.

On a board, a page's time goes into allocating and collecting. So the text stays UTF-8, and the two
loops that run over it decode it as they go. It holds only what `showable` lets through.
"""

from __future__ import annotations

import gc

from micropython import const

from snail.ui.mark import Mark, Painter
from snail.ui.reflow import HEADING, ITEM, PROSE, VERSE
from snail.ui.sheet import Font
from snail.ui.text import code_points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterable

    from snail.ui.canvas import Canvas
    from snail.ui.reflow import Paragraph

_NO_BREAK_SPACE = b"\xc2\xa0"
_DASHES = b"-", b"\xe2\x80\x93", b"\xe2\x80\x94"
_FILLER = const(1)
_NEWLINE = const(10)
_JUSTIFIED_FROM = const(38)  # letters in a line; a shorter one would get holes
_MOST_GLYPHS = const(190)


def collect() -> int:
    """Collect the garbage, and give the bytes that are free. On a PC there is no need."""
    if not hasattr(gc, "mem_free"):
        return 1 << 20
    gc.collect()
    return int(gc.mem_free())


class BookFace(Font):
    """A proportional font. In its file, the first column of a glyph is the width of the rest."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.forget()
        self.load(b" e")  # a setter starts with these

    def forget(self) -> None:
        self._count = 0
        self.glyphs: list[dict[int, dict[int, bytes]]] = [{} for _ in self.tables]
        """As [strip][code >> 5][code]. One table of over 64 makes collections twice as slow."""

    def load(self, codes: Iterable[int]) -> None:
        """Made among the garbage of inflating, glyphs would lie all over the heap and cut it up.

        So the new ones pass through one string, and are made anew once that garbage has gone.
        """
        if self._count > _MOST_GLYPHS:
            self.forget()
        new = [code for code in codes if code not in self.glyphs[-1].get(code >> 5, ())]
        self._count += len(new)
        self.read(new)
        sizes = [2 * self.tables[0][code][0] for code in new]
        for table, groups in zip(self.tables, self.glyphs):
            joined = b"".join([table[code][2 : 2 + size] for code, size in zip(new, sizes)])
            table.clear()
            if len(new) > 8:
                collect()
            at = 0
            for code, size in zip(new, sizes):
                groups.setdefault(code >> 5, {})[code] = joined[at : at + size]
                at += size

    def _make_room(self) -> None:
        """Its glyphs do not count towards what the other sheets may hold."""

    def row(self, text: bytes, strip: int) -> list[bytes]:
        """One strip of each glyph, after an empty one. Raises KeyError if one is not loaded."""
        groups = self.glyphs[strip]
        row = [b""] * (len(text.decode()) + 1)
        at = code = 0
        for byte in text:
            if byte < 0x80:
                code = byte
            elif byte >= 0xC0:
                code = byte & 0x1F
                continue
            else:
                code = code << 6 | byte & 0x3F
                if code < 0xA0:  # the second of three bytes
                    continue
            at += 1
            row[at] = groups[code >> 5][code]
        return row


class _Pen(Painter):
    """Paints a line in a book face: as it is, stretched to its mark's width, or bold."""

    def __init__(self, face: BookFace, is_justified: bool, is_bold: bool) -> None:
        self._face = face
        self._is_justified = is_justified
        self._is_bold = is_bold

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        # The indent is painted too: the canvas keeps a mask for each width that it is given.
        indent = 0 if self._is_bold else mark.x
        x -= indent
        # When RAM is short a line is painted in many small tiles, so the rest of it is left out.
        hidden = 0 if self._is_bold else max(0, canvas.left - x)
        strips = [0] * len(self._face.glyphs)
        for strip in range(len(strips)):
            if not canvas.top - 16 < y + 16 * strip < canvas.bottom:
                continue
            try:
                row = self._face.row(mark.content, strip)
            except KeyError:
                self._face.load(_codes_in(mark.content))
                row = self._face.row(mark.content, strip)
            if self._is_bold:
                bits = int.from_bytes(b"\0\0".join(row), "little")
                strips[strip] = bits | bits >> 16
            else:
                self._stretch(row, strip, mark)
                row[0] = bytes(2 * indent)
                shown = memoryview(b"".join(row))[2 * hidden : 2 * (canvas.right - x)]
                strips[strip] = int.from_bytes(shown, "little")
        canvas.draw(strips, x + hidden, y, mark.width + indent - hidden, mark.height)

    def _stretch(self, row: list[bytes], strip: int, mark: Mark) -> None:
        """Widen a line's spaces until it fills its mark; or, if they would gape, by one pixel."""
        gaps = mark.content.count(b" ")
        if not gaps:
            return
        spare = mark.width - (sum(map(len, row)) >> 1)
        if not self._is_justified or spare > 12 * gaps:
            spare = min(spare, gaps)
        space = self._face.glyphs[strip][1][32]
        narrow = bytes(len(space) + 2 * (max(0, spare) // gaps))
        wide = narrow + b"\0\0"
        wide_ones = max(0, spare) % gaps
        at = 0
        while gaps:
            at = row.index(space, at + 1)
            if row[at] is space:  # and not the blank strip of some narrow glyph
                row[at] = wide if gaps <= wide_ones else narrow
                gaps -= 1

    def words(self, mark: Mark) -> str:
        return str(mark.content.decode())


class Setter:
    """Sets paragraphs in one font, to one width in pixels."""

    def __init__(self, font: Font, width: int) -> None:
        self.font = font
        self.width = width
        self._face = face = font if isinstance(font, BookFace) else None
        self.is_typeset = bool(face)
        self._widths = {0: {_FILLER: 0, _NEWLINE: 2 * width}}  # so that a line ends at a newline
        """In groups, as a face's glyphs are."""
        self._is_loose = False
        self.learn(b"e ")
        self._letter = self._measure(b"e")
        if face:
            self._ragged, self._bold = _Pen(face, False, False), _Pen(face, False, True)
            is_justified = width >= _JUSTIFIED_FROM * self._letter
            self._filled = _Pen(face, is_justified, False)
            self._is_loose = not is_justified  # only a justified line may have its spaces tight
            self._widths[1][32] += self._is_loose

    def learn(self, text: bytes) -> None:
        """Make sure that the widths of a text's characters are known."""
        widths, face = self._widths, self._face
        new = [code for code in _codes_in(text) if code not in widths.get(code >> 5, ())]
        if face and new:
            face.load(new)
        for code in new:
            width = len(face.glyphs[0][code >> 5][code]) >> 1 if face else self.font.width
            widths.setdefault(code >> 5, {})[code] = width

    def _measure(self, text: bytes) -> int:
        widths = [self._widths[code >> 5][code] for code in code_points(text.decode())]
        return sum(widths) - self._is_loose * text.count(b" ")

    def _indent(self, paragraph: Paragraph, start: int) -> int:
        """That of the line which starts at this byte."""
        indent: int = paragraph.indent * self._letter
        if paragraph.kind == HEADING and self._face:
            return 0
        if not start or paragraph.text[start - 1] == _NEWLINE:
            return min(indent, self.width >> 1)
        if paragraph.kind == ITEM:
            indent += (
                self._measure(paragraph.text[: paragraph.text.find(b" ") + 1]) + self.is_typeset
            )
        elif paragraph.kind == VERSE:
            indent += (3 if self._face else 2) * self._letter
        else:
            return 0
        return min(indent, self.width >> 1)

    def break_lines(self, paragraph: Paragraph, places: array[int], cuts: array[int]) -> None:
        """Add each line's position to `places`, and where it starts in the text to `cuts`."""
        text, place = paragraph.text, paragraph.start
        spacing = int(paragraph.kind == HEADING and self.is_typeset)
        places.append(paragraph.place)
        cuts.append(0)
        while True:
            start = cuts[-1]
            try:
                room = self.width - self._indent(paragraph, start)
                limit = self._fit(text, start, room, spacing)
            except KeyError:
                self.learn(text)
                continue
            end = text.find(b"\n", start, limit + 1) + 1 or _line_end(text, start, limit)
            if end == len(text):
                return
            place += len(text[start:end].decode())
            places.append(place)
            cuts.append(end)

    def _fit(self, text: bytes, start: int, room: int, spacing: int) -> int:
        """Where the first character that does not fit is. One always fits."""
        widths = self._widths
        code = 0
        for end in range(start, len(text)):
            byte = text[end]
            if byte < 0x80:
                code = byte
            elif byte >= 0xC0:
                code = byte & 0x1F
                continue
            else:
                code = code << 6 | byte & 0x3F
                if code < 0xA0:  # the second of three bytes
                    continue
            room -= widths[code >> 5][code] + spacing
            if room < 0:
                first = end - (code > 0x7F) - (code > 0x7FF)
                return first if first > start else end + 1
        return len(text)

    def mark(self, paragraph: Paragraph, start: int, end: int, y: int) -> Mark:
        """The mark for the line between two cuts of a paragraph."""
        text = paragraph.text[start:end].replace(b"\1", b"").replace(_NO_BREAK_SPACE, b" ").rstrip()
        x = self._indent(paragraph, start)
        if not self._face:
            return self.font.mark(0, y, " " * (x // self._letter) + text.decode())
        if paragraph.kind == HEADING:
            width = min(self.width, self._measure(text) + len(text.decode()))
            return Mark((self.width - width) >> 1, y, width, self.font.height, self._bold, text)
        goes_on = end < len(paragraph.text) and paragraph.text[end - 1] != _NEWLINE
        is_filled = paragraph.kind == PROSE and goes_on
        pen = self._filled if is_filled else self._ragged
        return Mark(x, y, self.width - x if text else 0, self.font.height, pen, text)


def _codes_in(text: bytes) -> set[int]:
    codes: set[int] = set()
    start = 0
    while start < len(text):  # a little at a time, as a list of codes is large
        end = min(start + 64, len(text))
        while end < len(text) and text[end] & 0xC0 == 0x80:
            end += 1
        codes.update(code_points(text[start:end].decode()))
        start = end
    return codes


def _line_end(text: bytes, start: int, limit: int) -> int:
    """Where the next line starts: after a space or a dash, or a no-break space, or at `limit`."""
    size = len(text)
    if limit == size:
        return size
    end = text.rfind(b" ", start, limit + 1) + 1
    for dash in _DASHES if end < limit - 1 else ():
        at = text.rfind(dash, max(start, end) + 1, limit)
        if at >= 0 and not text.startswith(dash, at + len(dash)):
            end = at + len(dash)
    if not end:
        at = text.rfind(_NO_BREAK_SPACE, start + 1, limit + 2)
        end = limit if at < 0 else at + 2
    while end < size and text[end] in (_FILLER, 32):
        end += 1
    return end
