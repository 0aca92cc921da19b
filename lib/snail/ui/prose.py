"""A text file as sections of paragraphs, each of which can be read without the others.

Section n starts at the best break in the file's nth block. That depends on the block alone, so a
section is the same whether the reader came to it from before, from after or from a bookmark.
"""

from __future__ import annotations

from snail.ui.charset import Charset, showable
from snail.ui.reflow import PROSE, Paragraph, is_heading, reflow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

BLOCK = 2048
"""Bytes. A paragraph that covers a whole block gets one more line break than it had."""

# Best first: a blank line, an indented line, the end of a sentence, a line or a word.
_BREAKS = (b"\n\r\n", b"\n\n", b"\r\r", b"\n ", b"\n\t", b"\r ", b"\r\t")
_LESSER_BREAKS = (b".\r", b".\n", b"\n", b"\r", b". ", b" ", b"\xc2\xa0")
_BOM = b"\xef\xbb\xbf"
_LONGEST_HEADING = 100  # bytes


class Prose:
    def __init__(self, open_file: Callable[[], IO[Any]], encoding: str) -> None:
        self._open = open_file
        with open_file() as file:
            size = file.seek(0, 2)
            self.sections: int = max(1, size // BLOCK)
            sample = _sample(file, size)
        self.charset = Charset(sample, encoding)
        self._is_marked = self.charset.narrowed(sample[:16]).lstrip(_BOM).startswith(b"# ")
        """Whether # marks its headings, as in Markdown. Other headings are told by their words."""

    def section(self, number: int, typeset: bool) -> list[Paragraph]:
        with self._open() as file:
            data = next(self._read(file, number, number + 1))
        paragraphs = reflow(showable(data, typeset), not number, self._is_marked, typeset)
        return paragraphs or [_notice(b"This file is empty." if self.sections == 1 else b"")]

    def with_headings(self, first: int, last: int) -> list[int]:
        """Those sections of a range that may have a heading. This is far quicker than reflowing."""
        with self._open() as file:
            sections = enumerate(self._read(file, first, last), first)
            return [number for number, data in sections if self._may_have_heading(data)]

    def _may_have_heading(self, data: bytes) -> bool:
        if self._is_marked:
            return b"# " in data
        lines = data.split(b"\n" if b"\n" in data else b"\r")
        short = [line.strip() for line in lines if len(line) < _LONGEST_HEADING]
        return any(is_heading([line]) for line in short if line and not line[:1].islower())

    def _read(self, file: IO[Any], first: int, last: int) -> Iterator[bytes]:
        """A range of sections, in UTF-8."""
        file.seek(first * BLOCK)
        block = self.charset.narrowed(file.read(BLOCK))
        start = _best_break(block) if first else 3 if block.startswith(_BOM) else 0
        for number in range(first, last):
            following = self.charset.narrowed(file.read(BLOCK))
            end = _best_break(following) if number + 1 < self.sections else len(following)
            yield self.charset.to_utf8(block[start:] + following[:end])
            block, start = following, end


def _notice(text: bytes) -> Paragraph:
    return Paragraph(0, 0, PROSE, 0, text)


def _sample(file: IO[Any], size: int) -> bytes:
    """A short file whole, or else pieces from all over it, cut between words."""
    file.seek(0)
    if size <= BLOCK:
        whole: bytes = file.read(size)
        return whole
    pieces = []
    for quarter in range(4):
        file.seek(size * quarter // 4)
        piece = file.read(BLOCK // 4)
        pieces.append(piece[piece.find(b" ") + 1 if quarter else 0 : piece.rfind(b" ")])
    return b" ".join(pieces)


def _best_break(block: bytes) -> int:
    for mark in _BREAKS + _LESSER_BREAKS:
        at = block.find(mark)
        if at >= 0:
            return len(block[: at + len(mark)].rstrip())
    for at, code in enumerate(block[:4]):
        if code & 0xC0 != 0x80:  # not inside a UTF-8 character
            return at
    return 0
