"""Text as glyph codes, and cutting it into lines. The codes are Latin-1, plus a few symbols."""

from __future__ import annotations

from snail.ui import part

ELLIPSIS = b"\x85"
LONGEST = 4096
"""More characters than any panel can show; the rest of a longer text is never looked at."""


def encode(s: str) -> bytes:
    if len(s) > LONGEST:
        s = s[:LONGEST]
    data = s.encode()
    if len(data) == len(s) and (not data or min(data) >= 32):
        return data
    plain: bytes = part("latin").encode(s)
    return plain


def shorten(data: bytes, columns: int) -> bytes:
    """One line of at most `columns` glyphs, ending in an ellipsis if some were cut."""
    if b"\n" in data:
        data = data.replace(b"\n", b" ")
    if len(data) <= columns:
        return data
    return data[: columns - 1].rstrip(b" ") + ELLIPSIS if columns > 0 else b""


def wrap(data: bytes, columns: int, most: int) -> list[bytes]:
    """Up to `most` lines, broken at newlines, at spaces, and inside words too long for a line."""
    lines: list[bytes] = []
    start = 0
    size = len(data)
    while len(lines) < most:
        limit = start + columns
        end = data.find(b"\n", start, limit + 1)
        if end >= 0:
            after = end + 1
        elif limit >= size:
            lines.append(data[start:].rstrip(b" "))
            break
        else:
            end = data.rfind(b" ", start + 1, limit + 1)
            after = end = limit if end < 0 else end
            while after < size and data[after] == 32:
                after += 1
            if after < size and data[after] == 10:
                after += 1
        lines.append(data[start:end].rstrip(b" "))
        if after >= size:
            break
        start = after
    return lines
