"""A text file as sections of paragraphs, each of which can be read without the others.

Section n starts at the best break in the file's nth block. That depends on the block alone, so a
section is the same whether the reader came to it from before, from after or from a bookmark.
"""

from __future__ import annotations

from io import BytesIO

from micropython import const

from snail.ui.charset import is_utf8, showable
from snail.ui.reflow import PROSE, Paragraph, reflow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from snail.ui.encodings import Charset

BLOCK = 2048
"""Bytes. A paragraph that covers a whole block gets one more line break than it had."""

# Best first: a blank line, an indented line, the end of a sentence, a line or a word.
_BREAKS = (
    b"\n\r\n", b"\n\n", b"\r\r", b"\n ", b"\n\t", b"\r ", b"\r\t",
    b".\r", b".\n", b"\n", b"\r", b". ", b" ",
)  # fmt: skip
_PIECE = const(400)
_BOM = b"\xef\xbb\xbf"


class Prose:
    def __init__(self, open_file: Callable[[], IO[Any]], encoding: str) -> None:
        self.open = open_file
        with open_file() as file:
            size = file.seek(0, 2)
            self.sections: int = max(1, size // BLOCK)
            sample = _sample(file, size)
        self.charset: Charset | None = None
        """None while all that has been read is UTF-8, which saves loading the other encodings."""
        if encoding or not is_utf8(sample) or sample and min(sample[:128]) < 5:
            self.charset = _charset(sample, encoding)
            sample = self.charset.narrowed(sample[:16])
        self.is_marked = sample[:8].lstrip(_BOM).startswith(b"# ")
        """Whether # marks its headings, as in Markdown. Other headings are told by their words."""

    def section(self, number: int, typeset: bool) -> list[Paragraph]:
        with self.open() as file:
            pieces = self.read(file, number)
        for at in range(len(pieces)):
            pieces[at] = showable(pieces[at], typeset)
        paragraphs = reflow(pieces, not number, self.is_marked, typeset)
        return paragraphs or [_notice(b"This file is empty." if self.sections == 1 else b"")]

    def read(self, file: IO[Any], number: int) -> list[bytes]:
        """A section in UTF-8, cut between words, since the heap may have no large gap left."""
        charset, is_last = self.charset, number + 1 == self.sections
        if charset and charset.wide:
            file.seek(number * BLOCK)
            first, second = charset.narrowed(file.read(BLOCK)), charset.narrowed(file.read(BLOCK))
            first = first[_best_break(BytesIO(first), 0, len(first)) if number else 0 :]
            pieces = [
                first,
                second if is_last else second[: _best_break(BytesIO(second), 0, len(second))],
            ]
            if first.endswith(b"\r") and pieces[1].startswith(b"\n"):
                pieces[0] = first[:-1]
        else:
            start = _best_break(file, number * BLOCK) if number else 0
            end = (number + 2) * BLOCK if is_last else _best_break(file, (number + 1) * BLOCK)
            file.seek(start)
            pieces = [b""]
            for at in range(start, end, _PIECE):
                piece = file.read(min(_PIECE, end - at))
                cut = piece.find(b"\n") + 1 if b" " not in piece else piece.find(b" ")
                if cut or piece.startswith(b" "):
                    pieces[-1] += piece[:cut]
                    pieces.append(piece[cut:])
                else:
                    pieces[-1] += piece
        if not number and pieces[0].startswith(_BOM):
            pieces[0] = pieces[0][3:]
        if all(map(is_utf8, pieces)):
            return pieces
        return (charset or _charset(b"", "")).to_utf8(pieces)


def _charset(sample: bytes, encoding: str) -> Charset:
    from snail.ui.encodings import Charset

    return Charset(sample, encoding)


def _notice(text: bytes) -> Paragraph:
    return Paragraph(0, 0, PROSE, 0, text)


def _sample(file: IO[Any], size: int) -> bytes:
    """A short file whole, or else pieces from all over it, cut between words."""
    file.seek(0)
    if size <= BLOCK:
        whole: bytes = file.read(size)
        return whole
    pieces = []
    for part in range(6):
        file.seek(size * part // 12 * 2)
        piece = file.read(BLOCK // 8)
        pieces.append(piece[piece.find(b" ") + 1 if part else 0 : piece.rfind(b" ")])
    return b" ".join(pieces)


def _best_break(file: IO[Any], block: int, size: int = BLOCK) -> int:
    """Where in the file the best break of a block is. The block is read a piece at a time."""
    best, end = len(_BREAKS), block
    for start in range(block, block + size, _PIECE):
        file.seek(start)
        piece = file.read(min(_PIECE + 2, block + size - start))
        for rank in range(best):
            at = piece.find(_BREAKS[rank])
            if at >= 0:
                best, end = rank, start + at + len(_BREAKS[rank])
                break
    if best == len(_BREAKS):
        file.seek(block)
        for at, code in enumerate(file.read(4)):
            if code & 0xC0 != 0x80:  # not inside a UTF-8 character
                return block + at
    while end > block:  # white space belongs to the section after
        start = max(block, end - 32)
        file.seek(start)
        kept = len(file.read(end - start).rstrip())
        end = start + kept
        if kept:
            break
    return end
