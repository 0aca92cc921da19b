"""Fits text to the fonts, and to lines of a given length."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SYMBOLS = "□◀▲▶▼□…"
"""The glyphs that every font has in the place of the codes from 127 on."""
ELLIPSIS = "…"
LONGEST = 4096
"""More characters than any panel can show. The rest of a longer text is never looked at."""


def plain(text: str) -> str:
    """The text with only newlines and characters that the fonts have."""
    size = len(text)
    if size > LONGEST:
        return plain(text[:LONGEST])
    data = text.encode()
    if len(data) == size and (not size or min(data) > 31 or min(data.replace(b"\n", b" ")) > 31):
        return text
    from snail.ui import characters

    return characters.plain(text)


def shorten(text: str, columns: int) -> str:
    """One line of at most `columns` characters, which ends in an ellipsis if some were cut."""
    text = text.replace("\n", " ")
    if len(text) <= columns:
        return text
    return text[: columns - 1].rstrip(" ") + ELLIPSIS if columns > 0 else ""


def wrap(text: str, columns: int, most: int) -> list[str]:
    """The first `most` lines of the text."""
    starts = line_starts(text, columns, most + 1)
    lines = zip(starts[:most], starts[1:] + [len(text)])
    return [text[start:end].rstrip(" \n") for start, end in lines]


def line_starts(text: Any, columns: int, most: int, at_hyphens: bool = False) -> list[int]:
    """Where each of the first `most` lines starts, in a `str` or in bytes of glyph codes.

    A line ends at a newline, or else after a word, or else in the middle of one that is too long.
    """
    newline, space, hyphen = "\n -" if isinstance(text, str) else (b"\n", b" ", b"-")
    starts = [0]
    start, size = 0, len(text)
    while len(starts) < most:
        limit = start + columns
        end = text.find(newline, start, limit + 1) + 1
        if not end:
            if limit >= size:
                break
            first = start + 2 if text.startswith(space, start) else start  # not within an indent
            end = text.rfind(space, first, limit + 1) + 1
            if at_hyphens and end < limit - 1:
                after_hyphen = text.rfind(hyphen, max(first, end) + 1, limit) + 1
                if after_hyphen and not text.startswith(hyphen, after_hyphen):
                    end = after_hyphen
            end = end or limit
            while text.startswith(space, end):
                end += 1
            if text.startswith(newline, end):
                end += 1
        if end >= size:
            break
        starts.append(end)
        start = end
    return starts
