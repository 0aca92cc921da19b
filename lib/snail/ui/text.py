"""Fits text to the fonts, and to lines of a given length."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

ELLIPSIS = "…"
TELLING = "\u200b"
"""In a row's label, it stands before a word that must stay in view if the label is cut."""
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


def code_points(text: str) -> Sequence[int]:
    """The same as `map(ord, text)`, which on a board is slow and keeps each letter for good."""
    data = text.encode()
    if len(data) == len(text):
        return data
    codes: list[int] = []
    for byte in data:
        if byte < 0x80:
            codes.append(byte)
        elif byte < 0xC0:
            codes[-1] = codes[-1] << 6 | byte & 0x3F
        else:
            codes.append(byte & (0x1F if byte < 0xF0 else 7))
    return codes


def shorten(text: str, columns: int) -> str:
    """One line of at most `columns` characters, which ends in an ellipsis if some were cut."""
    text = text.replace("\n", " ")
    if len(text) <= columns:
        return text
    return text[: columns - 1].rstrip(" ") + ELLIPSIS if columns > 0 else ""


def wrap(text: str, columns: int, most: int) -> list[str]:
    """The first `most` lines of the text.

    A line ends at a newline, or else after a word, or else in the middle of one that is too long.
    """
    lines: list[str] = []
    start, size = 0, len(text)
    while len(lines) < most and (start < size or not lines):
        limit = start + columns
        end = text.find("\n", start, limit + 1) + 1
        if not end and limit < size:
            first = start + 2 if text.startswith(" ", start) else start  # not within an indent
            end = text.rfind(" ", first, limit + 1) + 1 or text.rfind("\xa0", first, limit + 1) + 1
            end = end or limit
            while text.startswith(" ", end):
                end += 1
            if text.startswith("\n", end):
                end += 1
        end = end or size
        lines.append(text[start : min(end, limit)].rstrip(" \n"))
        start = end
    return lines
