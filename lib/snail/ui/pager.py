"""Pages through a text file of any length, holding two sections of it at most.

Where lines break depends only on the file and the width, and a page is a fixed number of lines.
So turning back undoes turning forward, with no list of pages to keep.
"""

from __future__ import annotations

from collections import namedtuple

from snail.ui.charset import text_of
from snail.ui.checks import need
from snail.ui.prose import BLOCK, Prose
from snail.ui.text import line_starts
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from snail.ui.style import Style

# A position is section * _STRIDE + an offset in its text, so it means the same at any text size.
# A section is under two blocks of the file, and a byte becomes four glyphs at most.
_STRIDE = 8 * BLOCK + 8

_Section = namedtuple("_Section", "number text starts")
"""A section of the file as glyph codes, and where each of its lines starts."""


class Pager(Widget):
    flexible = True

    def __init__(self, open_file: Callable[[], IO[Any]], position: int) -> None:
        super().__init__("board")
        self._prose = Prose(open_file)
        self._columns = self._rows = 0
        self._owed = 0  # turns asked for before the size of a page was known
        self._held: list[_Section] = []
        self.position = max(0, min(position, self._prose.sections * _STRIDE - 1))
        """Give this to `snail.pager` to come back to the page."""

    @property
    def percent(self) -> int:
        """How much of the file lies before the page, from 0 to 99."""
        section, offset = divmod(self.position, _STRIDE)
        size = len(self._section(section).text) + 1
        return (100 * section + 100 * min(offset, size - 1) // size) // self._prose.sections

    def jump(self, percent: float) -> None:
        """Go to the page that lies so far into the file."""
        need("jump", percent, (int, float), "a number from 0 to 100")
        section, part = divmod(int(max(0, min(percent, 99))) * self._prose.sections, 100)
        size = len(self._section(section).text) + 1
        self._owed = 0
        self.position = section * _STRIDE + (size * part + 99) // 100

    def turn(self, pages: int = 1) -> bool:
        """Go forward, or back if `pages` is negative. False if there is no page that way."""
        need("turn", pages, int, "a whole number of pages")
        if not self._rows:
            self._owed += pages
            return True
        section, line = first = self._place()
        for _ in range(pages):
            after, at = section, line + self._rows
            while after < self._prose.sections and at >= len(self._section(after).starts):
                at -= len(self._section(after).starts)
                after += 1
            if after == self._prose.sections:
                break
            section, line = after, at
        if pages < 0:
            line += pages * self._rows
            while line < 0 and section:
                section -= 1
                line += len(self._section(section).starts)
            line = max(0, line)
        if (section, line) == first:
            return False
        self.position = section * _STRIDE + self._section(section).starts[line]
        return True

    def lines(self, columns: int, rows: int) -> list[bytes]:
        """The page at this size, which is the size of later turns too."""
        if columns != self._columns:
            self._held = [_wrapped(held.number, held.text, columns) for held in self._held]
        self._columns, self._rows = columns, rows
        if self._owed:
            self.turn(self._owed)
            self._owed = 0
        section, line = self._place()
        lines: list[bytes] = []
        while len(lines) < rows and section < self._prose.sections:
            _, text, starts = self._section(section)
            ends = starts[line + 1 : line + rows + 1] + [len(text)]
            lines += [text[a:b].rstrip() for a, b in zip(starts[line : line + rows], ends)]
            section, line = section + 1, 0
        return lines[:rows]

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        font = style.font("text")
        columns, rows = width // font.width, room // font.height
        if columns < 4 or not rows:
            return None
        pitch = room // rows
        top = (room - (rows - 1) * pitch - font.height) >> 1
        lines = map(text_of, self.lines(columns, rows))
        return Block(room, [font.mark(0, top + at * pitch, line) for at, line in enumerate(lines)])

    def view(self) -> tuple[int, int]:
        """The content of its item. It differs after each move, so the screen sees a change."""
        return self.position, self._owed

    def _place(self) -> tuple[int, int]:
        """The section, and the line of it, in which the position lies."""
        section, offset = divmod(self.position, _STRIDE)
        return section, len(
            [start for start in self._section(section).starts if start <= offset]
        ) - 1

    def _section(self, number: int) -> _Section:
        for held in self._held:
            if held.number == number:
                return held
        self._held = sorted(self._held, key=lambda held: abs(held.number - number))[:1]
        self._held.append(_wrapped(number, self._prose.section(number), self._columns))
        return self._held[-1]


def _wrapped(number: int, text: bytes, columns: int) -> _Section:
    return _Section(number, text, line_starts(text, columns, len(text), True) if columns else [0])
