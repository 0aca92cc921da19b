"""Pages through a text file of any length, holding two sections of it at most.

Where lines break depends only on the file and the width, and a page is a fixed number of lines.
So turning back undoes turning forward, with no list of pages to keep.
"""

from __future__ import annotations

from snail.ui.prose import BLOCK, Prose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from snail.ui import Block, Item
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

# A position is section * _STRIDE + an offset in its text, so it means the same at any text size.
# A section is under two blocks of the file, and a byte becomes four glyphs at most.
_STRIDE = 8 * BLOCK + 8


class Pager:
    def __init__(self, open_file: Callable[[], IO[Any]], position: int) -> None:
        self._prose = Prose(open_file)
        self._columns = self._rows = 0
        self._owed = 0  # turns asked for before the size of a page was known
        self._held: list[tuple[int, bytes, list[int]]] = []
        self._move(max(0, min(position, self._prose.sections * _STRIDE - 1)))

    def _move(self, position: int) -> None:
        self.position = position
        """Give this to `snail.pager` to come back to the page."""
        self.page = _Page(self)

    @property
    def percent(self) -> int:
        """How much of the file lies before the page, from 0 to 99."""
        section, offset = divmod(self.position, _STRIDE)
        size = len(self._section(section)[0]) + 1
        return (100 * section + 100 * min(offset, size - 1) // size) // self._prose.sections

    def jump(self, percent: int) -> None:
        """Go to the page that lies so far into the file."""
        section, part = divmod(max(0, min(percent, 99)) * self._prose.sections, 100)
        size = len(self._section(section)[0]) + 1
        self._owed = 0
        self._move(section * _STRIDE + (size * part + 99) // 100)

    def turn(self, pages: int = 1) -> bool:
        """Go forward, or back if `pages` is negative. False if there is no page that way."""
        if not self._rows:
            self._owed += pages
            return True
        section, line = first = self._place()
        for _ in range(pages):
            after, at = section, line + self._rows
            while after < self._prose.sections and at >= len(self._section(after)[1]):
                at -= len(self._section(after)[1])
                after += 1
            if after == self._prose.sections:
                break
            section, line = after, at
        if pages < 0:
            line += pages * self._rows
            while line < 0 and section:
                section -= 1
                line += len(self._section(section)[1])
            line = max(0, line)
        if (section, line) == first:
            return False
        self._move(section * _STRIDE + self._section(section)[1][line])
        return True

    def lines(self, columns: int, rows: int) -> list[bytes]:
        """The page at this size, which is the size of later turns too."""
        if columns != self._columns:
            self._held = [(n, text, _line_starts(text, columns)) for n, text, _ in self._held]
        self._columns, self._rows = columns, rows
        if self._owed:
            self.turn(self._owed)
            self._owed = 0
        section, line = self._place()
        lines: list[bytes] = []
        while len(lines) < rows and section < self._prose.sections:
            text, starts = self._section(section)
            ends = starts[line + 1 : line + rows + 1] + [len(text)]
            lines += [text[a:b].rstrip() for a, b in zip(starts[line : line + rows], ends)]
            section, line = section + 1, 0
        return lines[:rows]

    def fit(self, layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
        font = style.font("text")
        columns, rows = width // font.width, room // font.height
        if columns < 4 or not rows:
            return None
        pitch = room // rows
        top = (room - (rows - 1) * pitch - font.height) >> 1
        lines = self.lines(columns, rows)
        return room, [font.mark(0, top + at * pitch, line) for at, line in enumerate(lines)]

    def _place(self) -> tuple[int, int]:
        """The section, and the line of it, in which the position lies."""
        section, offset = divmod(self.position, _STRIDE)
        return section, len([start for start in self._section(section)[1] if start <= offset]) - 1

    def _section(self, number: int) -> tuple[bytes, list[int]]:
        """Its text, and where each line starts."""
        for held in self._held:
            if held[0] == number:
                return held[1], held[2]
        self._held = sorted(self._held, key=lambda held: abs(held[0] - number))[:1]
        text = self._prose.section(number)
        starts = _line_starts(text, self._columns) if self._columns else [0]
        self._held.append((number, text, starts))
        return text, starts


class _Page:
    """What the display list holds: a new one after each move, so that the screen sees a change."""

    def __init__(self, pager: Pager) -> None:
        self.fit = pager.fit


def _line_starts(text: bytes, columns: int) -> list[int]:
    """Lines end at a newline, else after a space or a hyphen, else in the middle of a word."""
    starts = [0]
    start = 0
    size = len(text)
    while True:
        limit = start + columns
        end = text.find(b"\n", start, limit + 1)
        if end < 0:
            if limit >= size:
                return starts
            first = start + 2 if text[start] == 32 else start  # an indent is no place to break
            end = text.rfind(b" ", first, limit + 1)
            hyphen = text.rfind(b"-", max(first, end + 1) + 1, limit) if end < limit - 2 else -1
            if hyphen > 0 and text[hyphen + 1] != 45:
                end = hyphen
            elif end < 0:
                end = limit - 1
        start = end + 1
        starts.append(start)
