"""Tells prose, verse, lists and headings apart in plain text, and joins the lines that wrapped.

A position counts characters as if the paragraphs were one text: a new line takes one place, a new
paragraph three, and one after several blank lines four. Saves depend on that, so `_blocks` must
not change how it counts, whatever becomes of how a paragraph looks.
"""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.ui.charset import FILLER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

Paragraph = namedtuple("Paragraph", "place start kind indent text")
"""`place` is the position of its first line, and `start` that of its text, which is UTF-8.
`indent` is that of its first line, in letters. To save RAM, many short paragraphs of one kind and
indent may share a tuple, with newlines between their texts."""

PROSE, VERSE, ITEM, HEADING = range(4)

_Line = namedtuple("_Line", "start step is_wrapped indent size text")
"""`step` is the places since the end of the line before. `size` is in characters."""

_NARROWEST, _WIDEST = 28, 132  # the margins at which people wrap text
_LONGER_THAN_VERSE = const(58)
_MANY = const(24)  # lines or paragraphs
_SHORT = const(20)  # letters in one
_STOPS = tuple(stop.encode() for stop in (".", "!", "?", '"', "'", "’", "”", "“", "…\1\1"))
_DASHES = b"-", b"*", "–".encode()
_BULLETS = _DASHES + ("•".encode(), "·".encode())
_HEADINGS = (
    " chapter part book act canto stave letter prologue epilogue preface introduction appendix "
    "kapitel chapitre capitolo hoofdstuk kapitola capítulo capÍtulo rozdział rozdziaŁ "
    "Глава ГЛАВА Часть ЧАСТЬ Розділ РОЗДІЛ Κεφάλαιο ΚΕΦΑΛΑΙΟ "
).encode()


def reflow(pieces: list[bytes], is_first: bool, is_marked: bool, typeset: bool) -> list[Paragraph]:
    """The paragraphs of a section, whose text is the `pieces`. One with no text is a blank line."""
    flush, margin, longest = _shape(pieces)
    line_is_paragraph = not margin and longest > _WIDEST
    paragraphs: list[Paragraph] = []
    stood_apart = False
    for block in _blocks(pieces, flush, margin, line_is_paragraph, is_first):
        kind = _kind(block, margin, line_is_paragraph, is_marked)
        left = min([line.indent for line in block])
        markers = [_marker(line.text) for line in block]
        if line_is_paragraph and kind != VERSE or markers.count(b"") == len(block) - 1:
            markers = [b"" if marker in _DASHES else marker for marker in markers]  # it is speech
        before = None
        parts: list[bytes] = []  # of the last paragraph, which are joined once it is whole
        for line, marker in zip(block, markers):
            start, step, text = line.start, line.step, line.text.rstrip()
            last: Paragraph | None = paragraphs[-1] if before else None
            if last and before and _continues(last, before, line, kind, marker, left):
                parts.append(FILLER * (step - 1) + text if step > 1 else text)
                if last.kind == PROSE and step > 1:  # it hangs
                    paragraphs[-1] = Paragraph(last.place, last.start, VERSE, 0, last.text)
                before = line
                continue
            _join(paragraphs, parts)
            own = ITEM if marker and kind != HEADING else kind
            if line_is_paragraph and own == PROSE and not is_marked and is_heading([text]):
                own = HEADING
            is_set_off = own in (VERSE, ITEM)
            indent = min(line.indent - left, 8) if is_set_off else 2 if step > 1 else 0
            place = start - step + 1
            wants_air = not before and (is_set_off or stood_apart) or own == HEADING and typeset
            if step > 3 or step > 1 and wants_air and not (last and last.kind == HEADING):
                paragraphs.append(Paragraph(place, place, PROSE, 0, b""))
                place += 1
            paragraphs.append(Paragraph(place, start, own, indent, text))
            before, parts = line, [text]
        _join(paragraphs, parts)
        stood_apart = paragraphs[-1].kind in (VERSE, ITEM)
    return paragraphs


def _join(paragraphs: list[Paragraph], parts: list[bytes]) -> None:
    """Finish the last paragraph, whose lines are `parts`."""
    if len(parts) > 1:
        place, start, kind, indent, _ = paragraphs[-1]
        paragraphs[-1] = Paragraph(place, start, kind, indent, b" ".join(parts))
    if len(paragraphs) > _MANY and 0 < len(paragraphs[-1].text) < _SHORT:
        last, (place, start, kind, indent, text) = paragraphs[-1], paragraphs[-2]
        if 0 < len(text) < 128 and last.kind == kind != HEADING and last.indent == indent:
            text += b"\n" + FILLER * (last.start - last.place) + last.text
            paragraphs[-2:] = [Paragraph(place, start, kind, indent, text)]


def _lines(pieces: list[bytes]) -> Iterator[bytes]:
    """A few at a time, since a section may have hundreds."""
    rest = b""
    for piece in pieces:
        lines = piece.split(b"\n")
        lines[0] = rest + lines[0]
        rest = lines.pop()
        yield from lines
    yield rest


def _shape(pieces: list[bytes]) -> tuple[int, int, int]:
    """The least indent, the margin, and the length of the longest line.

    The margin is the usual length of a line that was wrapped by hand, or 0 if few look wrapped.
    """
    flush, lengths = _WIDEST, []
    longest = written = size = 0
    before = b""
    for typed in _lines(pieces):
        line = typed.strip()
        if before and line:
            written += 1
            if _NARROWEST <= size <= _WIDEST and (
                _starts_small(line) or size >= _LONGER_THAN_VERSE and before[-1:].isalpha()
            ):
                lengths.append(size)
        before, size = line, len(line.decode())
        longest = max(longest, size)
        if line and flush:
            flush = min(flush, len(typed) - len(typed.lstrip()))
    return flush, sorted(lengths)[len(lengths) // 2] if 4 * len(lengths) > written else 0, longest


def _starts_small(text: bytes) -> bool:
    """Whether it starts with a small letter of ASCII, Greek or Cyrillic."""
    if text[0] < 0xCE:
        return 97 <= text[0] <= 122
    return b"\xce\xac" <= text < b"\xd0" or b"\xd0\xb0" <= text < b"\xd2"


def _first_word(text: bytes) -> int:
    return len(text.partition(b" ")[0].decode())


def _blocks(
    pieces: list[bytes], flush: int, margin: int, line_is_paragraph: bool, is_first: bool
) -> Iterator[list[_Line]]:
    """The lines with their places, in the blocks that blank lines part."""
    block: list[_Line] = []
    blanks = end = -1  # what stands before the first newline is the end of the section before
    last = _Line(0, 0, False, 0, 0, b".")
    for typed in _lines(pieces):
        text = typed.strip()
        if not text:
            blanks += 1
            continue
        indent = len(typed) - len(typed.lstrip())
        is_indented = indent > last.indent or indent > flush and last.text.rstrip().endswith(_STOPS)
        if blanks < 0 or is_first and not block:
            step = 1
        else:
            step = 4 if blanks > 1 else 3 if blanks or is_indented or line_is_paragraph else 1
        is_wrapped = step == 1 and (
            4 * last.size >= 3 * margin or 4 * (last.size + _first_word(text)) >= 3 * margin
            if margin
            else last.size >= _LONGER_THAN_VERSE and _starts_small(text)
        )
        while b"  " in text:
            text = text.replace(b"  ", b" ")
        size = len(text.decode())
        if typed.endswith(b"  "):  # Markdown's way to keep a line break
            text += b" "
        if blanks > 0 and block:
            yield block
            block = []
        elif (
            len(block) > _MANY
            and block[-2].step == 1
            and end - block[-_MANY].start < _SHORT * _MANY
        ):
            yield block[:-2]  # what is left must not be so few lines as to pass for a heading
            block = block[-2:]
        last = _Line(end + step, step, is_wrapped, indent, size, text)
        block.append(last)
        blanks, end = 0, end + step + size
    if block:
        yield block


def _kind(block: list[_Line], margin: int, line_is_paragraph: bool, is_marked: bool) -> int:
    texts = [line.text for line in block]
    if len(block) < 3 and (texts[0][:1] == b"#" or not is_marked) and is_heading(texts):
        return HEADING
    if len(block) == 1:
        return PROSE
    longest = max([line.size for line in block])
    if all(text[-1] == 32 for text in texts[:-1]) and (is_marked or len(block) > 2):
        return VERSE
    if line_is_paragraph:
        return VERSE if longest <= _WIDEST // 2 else PROSE
    if not any(line.is_wrapped for line in block[1:]):
        return VERSE
    if longest >= _LONGER_THAN_VERSE:
        return PROSE
    if not any(map(_starts_small, texts)):
        return VERSE
    # Where text was wrapped, a line ends only because the next word did not fit.
    pairs = zip(block, texts[1:])
    roomy = [line for line, after in pairs if line.size + _first_word(after) < longest]
    return VERSE if 3 * len(roomy) > len(block) else PROSE


def _continues(
    last: Paragraph, before: _Line, line: _Line, kind: int, marker: bytes, left: int
) -> bool:
    """Whether a line is more of the paragraph `last`, which so far ends with the line `before`."""
    if kind == HEADING or last.kind == HEADING:
        return False
    if last.kind == ITEM:
        return not marker and (line.indent > left + last.indent or line.is_wrapped)
    if marker and (marker in _BULLETS or kind == VERSE or before.text[-1:] == b":"):
        return False
    if line.indent > before.indent:  # a hanging indent, if the sentence goes on
        return kind == PROSE and _starts_small(line.text) and before.size >= _NARROWEST
    return kind == PROSE and (line.is_wrapped or last.kind == VERSE and line.indent > left)


def _marker(text: bytes) -> bytes:
    """The bullet or number that an item of a list starts with, or nothing."""
    at = text.find(b" ", 0, 5)
    if at < 0:
        return b""
    word = text[:at]
    is_number = word[-1] in (41, 46) and word[:-1].isdigit()  # ")" and "."
    return word if is_number or word in _BULLETS or at == 2 and word[1] == 41 else b""


def is_heading(lines: list[bytes]) -> bool:
    """Whether one or two lines that stand alone are the heading of a chapter."""
    words = lines[0].split(None, 2)
    first = words[0].rstrip(b".:")
    if not first.strip(b"#"):
        return bool(first) and len(words) > 1 and len(lines) == 1
    if _is_number(first):
        return len(words) == 1 or first != words[0] and not first.isdigit() and lines[0].isupper()
    if b" " + first.lower() + b" " not in _HEADINGS or first[:1].islower() or len(lines[0]) > 90:
        return False
    if len(words) < 3 or _is_number(words[1].rstrip(b".:")):
        return True
    return len(lines) == 1 and not lines[0].endswith(_STOPS + (b",", b";", b":"))


def _is_number(word: bytes) -> bool:
    return word.isdigit() or bool(word) and not word.strip(b"IVXLC")
