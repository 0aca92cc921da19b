"""Text as glyph codes: Latin-1, plus a few symbols."""

from __future__ import annotations

from snail.ui import part

ELLIPSIS = b"\x85"
LONGEST = 4096
"""More characters than any panel can show; the rest of a longer text is never looked at."""


def encode(s: str) -> bytes:
    size = len(s)
    if size > LONGEST:
        return encode(s[:LONGEST])
    data = s.encode()
    if len(data) == size and (not size or min(data) > 31 or min(data.replace(b"\n", b" ")) > 31):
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
