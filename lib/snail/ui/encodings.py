"""Reads files that are not plain UTF-8: UTF-16, UTF-8 with stray bytes, and the code pages."""

from __future__ import annotations

from struct import unpack

from snail.ui import characters
from snail.ui.charset import from_page, is_utf8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.codepages import Guess

_WESTERN = "windows-1252"
# The byte order marks, and for each the order and the unit as `struct` writes them.
_WIDE = (b"\xff\xfe\0\0", "<I"), (b"\0\0\xfe\xff", ">I"), (b"\xff\xfe", "<H"), (b"\xfe\xff", ">H")


class Charset:
    """The encoding of one file."""

    def __init__(self, sample: bytes, encoding: str) -> None:
        """`sample` starts as the file does. `encoding` is a code page, or "" for the best guess."""
        self.wide = _wide_form(sample)
        """For UTF-16 and UTF-32, the order and the unit as `struct` writes them."""
        self.guesses: list[Guess] = []
        self.in_doubt = False
        if not self.wide and not is_utf8(sample) and _mended(sample) is None:
            from snail.ui import codepages

            self.guesses, in_doubt = codepages.guess(sample)
            self.in_doubt = in_doubt and not encoding
        encoding = encoding or (self.guesses[0].encoding if self.guesses else "")
        self._page = _characters_of(encoding) if encoding else ""
        """Its own copy of the code page, so that the module with all of them can be unloaded."""

    def narrowed(self, block: bytes) -> bytes:
        """UTF-16 and UTF-32 as UTF-8, so that lines and words can be found as in any other file."""
        if not self.wide:
            return block
        order, unit = self.wide[0], self.wide[1]
        size = 2 if unit == "H" else 4
        pieces = []
        for at in range(0, len(block), 256):
            count = min(256, len(block) - at) // size
            codes = unpack("%s%d%s" % (order, count, unit), block[at : at + count * size])
            table = {code: _utf8_of(code) for code in set(codes)}
            pieces.append(b"".join([table[code] for code in codes]))
        return b"".join(pieces)

    def to_utf8(self, pieces: list[bytes]) -> list[bytes]:
        """The pieces of a text that is not sound UTF-8."""
        page = self._page
        if not page:
            data = b"".join(pieces)
            mended = _mended(data)
            if mended is not None:
                return [mended]
            from snail.ui import codepages

            # The sample had nothing past ASCII, or the file is several run together.
            guesses, in_doubt = codepages.guess(data)
            page = _characters_of(_WESTERN if in_doubt else guesses[0].encoding)
        return [from_page(piece, page) for piece in pieces]


def _wide_form(sample: bytes) -> str:
    for mark, form in _WIDE:
        if sample.startswith(mark):
            return form
    # With no mark: in UTF-16, the high byte of every letter that the fonts have is under 5.
    low = [at & 1 for at, code in enumerate(sample[:128]) if code < 5]
    odd, half = sum(low), len(sample[:128]) // 2
    if 3 * abs(2 * odd - len(low)) > 2 * half > 0:
        return "<H" if 2 * odd > len(low) else ">H"
    return ""


def _utf8_of(code: int) -> bytes:
    if code < 0x80:
        return bytes((code,))
    if code < 0x800:
        return bytes((0xC0 | code >> 6, 0x80 | code & 63))
    if 0xDC00 <= code < 0xE000:  # the second half of a character, whose first half is the box
        return b""
    if 0xD800 <= code < 0xDC00 or code > 0xFFFF:
        return characters.BOX.encode()
    return bytes((0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63))


def _characters_of(encoding: str) -> str:
    from snail.ui import codepages

    return codepages.characters_of(encoding)


def _mended(data: bytes) -> bytes | None:
    """UTF-8 with its stray bytes read as Windows-1252; None if they outnumber what is sound."""
    strays = []
    sound = end = 0
    for at, code in enumerate(data):
        if code > 127 and at >= end:
            end = at + (2 if code < 0xE0 else 3 if code < 0xF0 else 4)
            if 0xC2 <= code < 0xF5 and is_utf8(data[at:end]):
                sound += 1
            else:
                strays.append(at)
                end = 0
                if len(strays) > sound + 16:
                    return None
    if len(strays) > sound:
        return None
    for at in reversed(strays):
        data = data[:at] + from_page(data[at : at + 1], _characters_of(_WESTERN)) + data[at + 1 :]
    return data
