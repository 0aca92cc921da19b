"""Pages through a text file of any length, holding only the sections around the page.

Where lines break depends only on the file, the font and the width, and a page is a fixed number of
lines. So turning back undoes turning forward, with no list of pages to keep.
"""

from __future__ import annotations

from array import array
from collections import namedtuple

from micropython import const

from snail.ui import need
from snail.ui.prose import BLOCK, Prose
from snail.ui.reflow import HEADING, Paragraph
from snail.ui.typeset import BookFace, Setter, collect
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from snail.ui.chapters import Chapter
    from snail.ui.mark import Mark
    from snail.ui.sheet import Font
    from snail.ui.style import Style
    from snail.ui.widget import Placement

FACES = "book9", "book11", "book13", "book16", "book21"
"""A compact panel uses the first three, and any other the last three."""

# A position is section * _STRIDE + a place in its text, so it means the same at any text size.
# A section is under two blocks of the file, and a byte takes four places at most.
_STRIDE = 8 * BLOCK + 8
_BAND = const(16)  # rows
_LEAST_FREE = const(30_000)  # bytes
_FEWEST_CHAPTERS = const(80)  # that are kept however little is free

_View = namedtuple("_View", "position owed face")
_Section = namedtuple("_Section", "paragraphs size starts cuts")
"""`size` is its number of places. For each of its lines, `starts` has its place, and `cuts` the
byte of its paragraph at which it starts."""


class Pager(Widget):
    flexible = True

    def __init__(self, open_file: Callable[[], IO[Any]], position: int, encoding: str = "") -> None:
        super().__init__("board")
        self._prose = Prose(open_file, encoding)
        self._face: BookFace | None = None
        self._setter: Setter | None = None
        self._is_typeset = False
        self._rows = 0
        self._owed = 0  # turns asked for before the size of a page was known
        self._held: dict[int, _Section] = {}
        self._most_held = 2
        self._has_room = True
        self._marks: list[Mark] = []
        self._marks_are_for = -1, 0  # the position and the room
        self._percent = -1, 0  # the position, and its percent
        self._set_aside_at = -1
        self._chapters: list[Chapter] = []
        self._searched = 0
        self.position = 0
        """Give this to `snail.pager` or to `go` to come back to the page."""
        charset = self._prose.charset
        self.guesses = charset.guesses if charset else []
        """For a file that is not Unicode: each (encoding, sample), the likeliest first."""
        self.in_doubt = bool(charset and charset.in_doubt)
        """Whether the second of the guesses is nearly as likely as the first."""
        self.go(position)

    @property
    def percent(self) -> int:
        """How much of the file lies before the page, from 0 to 99."""
        if self._percent[0] != self.position:
            section, place = divmod(self.position, _STRIDE)
            size: int = self._section(section).size + 1
            hundredths = 100 * section + 100 * min(place, size - 1) // size
            self._percent = self.position, hundredths // self._prose.sections
        return self._percent[1]

    @property
    def excerpt(self) -> str:
        """The first few words of the page."""
        section, place = divmod(self.position, _STRIDE)
        if self._setter:
            place = self._section(section).starts[self._place()[1]]
        text = ""
        for paragraph in self._section(section).paragraphs:
            if len(text) < 40:
                text += " " + paragraph.text.decode()[max(0, place - paragraph.start) :]
                text = text.lstrip()
        return text[:40].replace("\x01", "").replace("\n", " ").strip()

    def go(self, position: int) -> None:
        """Go to a position that this file's pager gave before."""
        need("go", position, int, "a whole number")
        self._owed = 0
        self.position = max(0, min(position, self._prose.sections * _STRIDE - 1))
        self._hold_only(self.position // _STRIDE, self.position // _STRIDE)

    def jump(self, percent: float) -> None:
        """Go to the page that lies so far into the file."""
        need("jump", percent, (int, float), "a number from 0 to 100")
        section, part = divmod(int(max(0, min(percent, 99))) * self._prose.sections, 100)
        self._hold_only(section, section)
        self.go(section * _STRIDE + ((self._section(section).size + 1) * part + 99) // 100)

    def turn(self, pages: int = 1) -> bool:
        """Go forward, or back if `pages` is negative. False if there is no page that way."""
        need("turn", pages, int, "a whole number of pages")
        if not self._rows:
            self._owed += pages
            return True
        section, line = first = self._place()
        for _ in range(pages):
            after = self._moved(section, line, self._rows)
            if after[0] == self._prose.sections:
                break
            section, line = after
        if pages < 0:
            section, line = self._moved(section, line, pages * self._rows)
        if (section, line) == first:
            return False
        self.position = section * _STRIDE + self._section(section).starts[line]
        return True

    def read_ahead(self) -> None:
        """Read the pages on both sides now, and collect the garbage, so that a turn need not."""
        if not self._rows:
            return
        section, line = self._place()
        self._most_held = 5
        try:
            if self._has_room:
                self._hold_only(self._moved(section, line, -self._rows)[0], section + 5)
                self._hold_only(0, self._moved(section, line, 2 * self._rows - 1)[0])
            else:  # a slower turn is better than no room to paint
                self._hold_only(section, self._moved(section, line, self._rows - 1)[0])
        except MemoryError:
            self._hold_only(section, section)
        self._most_held = max(2, len(self._held))
        self._has_room = collect() >= _LEAST_FREE

    def set_aside(self) -> None:
        """Free all the text but the page last shown, as a dialog over it may need the RAM."""
        self._held, self._set_aside_at = {}, self._marks_are_for[0]
        collect()

    def _hold_only(self, first: int, last: int) -> None:
        self._held = {n: held for n, held in self._held.items() if first <= n <= last}

    def chapters(self) -> list[Chapter] | None:
        """Each chapter's (title, position); or None if the search must go on, at the next call."""
        if self._searched < self._prose.sections:
            self._marks, self._marks_are_for = [], (-1, 0)
            if self._face:
                self._face.forget()
            self.set_aside()
            from snail.ui.chapters import search

            self._searched = search(self._prose, self._searched, _STRIDE, self._chapters)
            while len(self._chapters) > _FEWEST_CHAPTERS and collect() < _LEAST_FREE:
                self._chapters = self._chapters[::2]  # or there would be no room to list them
        return self._chapters[:] if self._searched == self._prose.sections else None

    def view(self, size: int, compact: bool) -> _View:
        """The content of its item. It differs after each move, so the screen sees a change."""
        if size not in (0, 1, 2, 3):
            raise ValueError("page() needs a size of 1, 2 or 3, not %r" % (size,))
        face = FACES[int(size) - (1 if compact else -1)] if size else ""
        if face != (self._face.name if self._face else ""):
            self._face = self._setter = None  # there may be no room for two faces
            self._is_typeset, self._held, self._marks, self._rows = bool(face), {}, [], 0
            self._face = BookFace(face) if face else None
        # The page is read now, as the layout leaves too little of the board's stack for that.
        section = self.position // _STRIDE
        if not self._rows:
            for number in range(section, min(section + 2, self._prose.sections)):
                self._section(number)
        elif not self.position == self._set_aside_at == self._marks_are_for[0]:
            self._moved(section, self._place()[1], self._rows - 1)
        return _View(self.position, self._owed, face)

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        font = self._face or style.font("text")
        if room < font.height or width < (2 if self._face else 4) * font.width:
            return None
        return Block(room, self.marks(font, width, room))

    def align(self, place: Placement) -> None:
        """Lines that lie exactly on the frame's bands are painted with half the garbage.

        They may rise one row above their place, as only a capital's accent reaches so high.
        """
        if self._is_typeset and place.marks and place.marks[0].height == _BAND:
            spare = place.marks[0].y
            shift = (1 - place.y) % _BAND - spare - 1
            if shift <= spare:
                place.y += shift

    def marks(self, font: Font, width: int, room: int) -> list[Mark]:
        """The lines of the page at this size, which is the size of later turns too."""
        setter = self._setter
        is_new = not setter or setter.font is not font or setter.width != width
        if not is_new and self._marks_are_for == (self.position, room):
            return self._marks
        self._marks, self._marks_are_for = [], (-1, 0)
        if not setter or is_new:
            setter = self._setter = Setter(font, width)
            for held in self._held.values():
                held.starts[:] = held.cuts[:] = array("H")
            if self._is_typeset != setter.is_typeset:
                self._is_typeset, self._held = setter.is_typeset, {}
        rows = self._rows = room // font.height
        if self._owed:
            self.turn(self._owed)
            self._owed = 0
        pitch = _BAND if setter.is_typeset and font.height == _BAND else room // rows
        top = (room - (rows - 1) * pitch - font.height) >> 1
        self._section(self.position // _STRIDE)  # from here, as `_place` would need more stack
        section, line = self._place()
        marks: list[Mark] = []
        while len(marks) < rows and section < self._prose.sections:
            paragraphs, _, _, cuts = self._section(section)
            at = line - sum(map(bool, memoryview(cuts)[:line])) - 1  # a paragraph's first cut is 0
            for number in range(line, min(len(cuts), line + rows - len(marks))):
                at += not cuts[number]
                end = number + 1 < len(cuts) and cuts[number + 1] or len(paragraphs[at].text)
                y = top + len(marks) * pitch
                marks.append(setter.mark(paragraphs[at], cuts[number], end, y))
            section, line = section + 1, 0
        if not self._has_room:  # they would leave no gaps to paint in
            self._held = {}
        elif is_new:
            self._hold_only(0, section - 1)  # the next section was read in case it was needed
        self._marks, self._marks_are_for = marks, (self.position, room)
        return marks

    def _place(self) -> tuple[int, int]:
        """The section, and the line of it, in which the position lies."""
        section, place = divmod(self.position, _STRIDE)
        starts = self._section(section).starts
        low, high = 0, len(starts)
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if starts[middle] < place else (low, middle)
        return section, low if low < len(starts) and starts[low] == place else low - 1

    def _moved(self, section: int, line: int, lines: int) -> tuple[int, int]:
        """So many lines on, or back. Past the end, the section is one that the file lacks."""
        line += lines
        while line < 0 and section:
            section -= 1
            line += len(self._section(section).starts)
        while section < self._prose.sections and line >= len(self._section(section).starts):
            line -= len(self._section(section).starts)
            section += 1
        return section, max(0, line)

    def _section(self, number: int) -> _Section:
        """Its `starts` are empty until there is a size of page."""
        held = self._held
        if number not in held and len(held) >= self._most_held:
            del held[max(held, key=lambda other: abs(other - number))]
        text = b""
        for is_last_try in False, True:
            try:
                if number not in held:
                    paragraphs = self._prose.section(number, self._is_typeset)
                    if self._is_typeset:
                        paragraphs = [_unmarked(paragraph) for paragraph in paragraphs]
                    size = paragraphs[-1].start + len(paragraphs[-1].text.decode())
                    held[number] = _Section(paragraphs, size, array("H"), array("H"))
                if self._setter and not held[number].starts:
                    for paragraph in held[number].paragraphs:
                        text = paragraph.text
                        self._setter.break_lines(paragraph, held[number].starts, held[number].cuts)
                break
            except MemoryError:
                held.clear()
                if is_last_try:
                    raise
            paragraphs = []
            if self._setter:  # inflating glyphs needs a large gap, which a section may cut up
                self._setter.learn(text)
            collect()
        return held[number]


def _unmarked(paragraph: Paragraph) -> Paragraph:
    """A heading without the # that marks it."""
    if paragraph.kind != HEADING:
        return paragraph
    text = paragraph.text.lstrip(b"# ") or paragraph.text
    return Paragraph(
        paragraph.place, paragraph.start + len(paragraph.text) - len(text), HEADING, 0, text
    )
