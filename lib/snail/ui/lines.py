"""Wraps text at words."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Mark
    from snail.ui.sheet import Sheet

_MOST_LINES = 64  # more than any panel shows


def block(font: Sheet, data: bytes, centered: bool, width: int) -> Block:
    marks: list[Mark] = []
    for line in wrap(data, max(1, width // font.width), _MOST_LINES):
        x = (width - len(line) * font.width) >> 1 if centered else 0
        marks.append(font.mark(x, len(marks) * font.height, line))
    return len(marks) * font.height, marks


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
