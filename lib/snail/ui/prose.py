"""A text file as sections of reflowed text, each of which can be read without the others.

Section n starts at the best break in the file's nth block. That depends on the block alone, so a
section is the same whether the reader came to it from before, from after or from a bookmark.
"""

from __future__ import annotations

from snail.ui.charset import decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

BLOCK = 2048
"""Bytes. A paragraph that covers a whole block gets one more line break than it had."""

# Best first: a blank line, an indented line, the end of a sentence, a line or a word.
_BREAKS = (b"\n\r\n", b"\n\n", b"\r\r", b"\n ", b"\n\t", b"\r ", b"\r\t")
_LESSER_BREAKS = (b".\r", b".\n", b"\n", b"\r", b". ", b" ")
_INDENT = b"\n  "
_NARROWEST, _WIDEST = 28, 132  # the margins at which people wrap text
_LONGER_THAN_VERSE = 58


class Prose:
    def __init__(self, open_file: Callable[[], IO[Any]]) -> None:
        self._open = open_file
        with open_file() as file:
            self._utf16 = file.read(2) in (b"\xff\xfe", b"\xfe\xff")
            self._size: int = file.seek(0, 2)
        self.sections = 1 if self._utf16 else max(1, self._size // BLOCK)

    def section(self, number: int) -> bytes:
        """Glyph codes, with a newline wherever a line must end."""
        if self._utf16:
            return b"This file is in UTF-16. Save it as UTF-8."
        with self._open() as file:
            file.seek(number * BLOCK)
            data = file.read(2 * BLOCK)
        if number + 1 < self.sections:
            data = data[: BLOCK + _best_break(data[BLOCK:])]
        if number:
            data = data[_best_break(data[:BLOCK]) :]
        elif data.startswith(b"\xef\xbb\xbf"):
            data = data[3:]
        text = reflow(decode(data))
        if number:
            return text
        return text.lstrip() or (b"This file is empty." if self.sections == 1 else b"")


def _best_break(block: bytes) -> int:
    for mark in _BREAKS + _LESSER_BREAKS:
        at = block.find(mark)
        if at >= 0:
            return len(block[: at + len(mark)].rstrip())
    for at, code in enumerate(block[:4]):
        if code & 0xC0 != 0x80:  # not inside a UTF-8 character
            return at
    return 0


def _margin(lines: list[bytes]) -> int:
    """The usual length of a line that was wrapped by hand; 0 if the text does not look wrapped."""
    lengths = []
    written = 0
    for line, following in zip(lines, lines[1:]):
        if line and following:
            written += 1
            size = len(line)
            if _NARROWEST <= size <= _WIDEST and (
                following[:1].islower() or size >= _LONGER_THAN_VERSE and line[-1:].isalpha()
            ):
                lengths.append(size)
    return sorted(lengths)[len(lengths) // 2] if 4 * len(lengths) > written else 0


def reflow(text: bytes) -> bytes:
    """Join wrapped lines, and leave verse and lists be. As in print, paragraphs are indented.

    One blank line starts a paragraph; several, as before a chapter, are kept as one.
    """
    lines = text.split(b"\n")
    bare = [line.strip() for line in lines]
    margin = _margin(bare)
    line_is_paragraph = not margin and max(map(len, bare)) > _WIDEST
    indents = [line.find(words[:1]) if words else _WIDEST for line, words in zip(lines, bare)]
    flush = min(indents)
    pieces = [b""]
    blanks = -1  # what stands before the first newline is the end of the section before
    last_size = last_indent = 0
    for words, indent in zip(bare, indents):
        if not words:
            blanks += 1
            continue
        indented = indent > last_indent or indent > flush and pieces[-1][-1:] in b".!?\"'"
        if blanks < 0:
            joint = b"\n"
        elif blanks > 1:
            joint = b"\n" + _INDENT
        elif blanks or indented or line_is_paragraph:
            joint = _INDENT
        elif margin and 4 * (last_size + (words + b" ").find(b" ")) >= 3 * margin:
            joint = b"\n" if words[:2] in (b"- ", b"* ", b"\xb7 ") else b" "
        else:
            joint = b"\n"
        while b"  " in words:
            words = words.replace(b"  ", b" ")
        pieces.append(joint + words)
        blanks, last_size, last_indent = 0, len(words), indent
    return b"".join(pieces)[1:]
