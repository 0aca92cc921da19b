"""Finds the headings of a text file, a few sections at a time."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.ui.reflow import HEADING, is_heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.prose import Prose

Chapter = namedtuple("Chapter", "title position")

MOST_CHAPTERS = 150
_AT_ONCE = const(24)  # sections
_LONGEST_HEADING = const(100)  # bytes


def search(prose: Prose, first: int, stride: int, found: list[Chapter]) -> int:
    """Add to `found` from the section `first` on, and give the section to go on from."""
    end = min(prose.sections, first + _AT_ONCE)
    with prose.open() as file:
        likely = [n for n in range(first, end) if _may_have_heading(prose.read(file, n), prose)]
    for section in likely:
        goes_on = False
        for paragraph in prose.section(section, True):
            is_chapter = paragraph.kind == HEADING and not paragraph.text.startswith(b"###")
            if is_chapter:
                title = paragraph.text.replace(b"\x01", b"").lstrip(b"# ").decode()
                position = section * stride + paragraph.place
                if goes_on:  # this is a heading's second line
                    title, position = found[-1].title + " " + title, found.pop().position
                found.append(Chapter(title[:40], position))
                if len(found) == MOST_CHAPTERS:
                    return prose.sections
            goes_on = is_chapter and not paragraph.text.startswith(b"#")
    return end


def _may_have_heading(pieces: list[bytes], prose: Prose) -> bool:
    """This is far quicker than reflowing the section."""
    if prose.is_marked:
        return any(b"#" in piece for piece in pieces)
    rest = b""
    for piece in pieces + [b"\n"]:
        lines = piece.split(b"\n" if b"\n" in piece else b"\r")
        lines[0] = (rest + lines[0])[:_LONGEST_HEADING]
        rest = lines.pop()[:_LONGEST_HEADING]
        for line in lines:
            if 0 < len(line) < _LONGEST_HEADING and not 97 <= line[0] <= 122:  # not a small letter
                line = line.strip()
                if line and is_heading([line]):
                    return True
    return False
