"""Turns a file's bytes, in whatever encoding, into UTF-8 that the fonts can show."""

from __future__ import annotations

from struct import unpack

from snail.ui import characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.codepages import Guess

FILLER = b"\x01"
"""It takes no room on the page, but counts in a position."""

# How many places these take in a position. Any other character takes one. Saves depend on this.
_PLACES = {"€": 3, "‰": 4, "Œ": 2, "œ": 2, "—": 2, "™": 2, "…": 3}
_PLACELESS = "\xad\u200b\ufe0f\ufeff"
_CONTROLS = {9: b" ", 12: b"\n\n\n", 13: b"\n", 127: characters.BOX.encode()}  # 12 is a form feed
_WESTERN = "windows-1252"
# The byte order marks, and for each the order and the unit as `struct` writes them.
_WIDE = (b"\xff\xfe\0\0", "<I"), (b"\0\0\xfe\xff", ">I"), (b"\xff\xfe", "<H"), (b"\xfe\xff", ">H")


class Charset:
    """The encoding of one file."""

    def __init__(self, sample: bytes, encoding: str) -> None:
        """`sample` starts as the file does. `encoding` is a code page, or "" for the best guess."""
        self._wide = _wide_form(sample)
        self.guesses: list[Guess] = []
        self.in_doubt = False
        if not self._wide and not _is_utf8(sample) and _mended(sample) is None:
            from snail.ui import codepages

            self.guesses, in_doubt = codepages.guess(sample)
            self.in_doubt = in_doubt and not encoding
        self._page = encoding or (self.guesses[0].encoding if self.guesses else "")
        if encoding:
            _from_page(b"", encoding)  # refuses a name that it does not know

    def narrowed(self, block: bytes) -> bytes:
        """UTF-16 and UTF-32 as UTF-8, so that lines and words can be found as in any other file."""
        if not self._wide:
            return block
        order, unit = self._wide[0], self._wide[1]
        count = len(block) // (2 if unit == "H" else 4)
        codes = unpack("%s%d%s" % (order, count, unit), block[: count * (2 if unit == "H" else 4)])
        table = {code: _utf8_of(code) for code in set(codes)}
        return b"".join([table[code] for code in codes])

    def to_utf8(self, data: bytes) -> bytes:
        if _is_utf8(data):
            return data
        mended = None if self._page else _mended(data)
        if mended is not None:
            return mended
        if self._page:
            return _from_page(data, self._page)
        from snail.ui import codepages

        # The sample had nothing past ASCII, or the file is several run together.
        guesses, in_doubt = codepages.guess(data)
        return _from_page(data, _WESTERN if in_doubt else guesses[0].encoding)


def showable(data: bytes, typeset: bool) -> bytes:
    """UTF-8 with only newlines, fillers and characters that the fonts have."""

    def show(character: str) -> str:
        shown = "--" if character == "—" and not typeset else characters.shown(character, typeset)
        places = 0 if character in _PLACELESS else _PLACES.get(character, 1)
        return shown + "\x01" * (places - len(shown))

    data = data.replace(b"\r\n", b"\n")
    held = set(data)
    for code in held:
        if code < 32 and code != 10 or code == 127:
            data = data.replace(bytes((code,)), _CONTROLS.get(code, b""))
    return characters.fitted(data, held, show, FILLER)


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


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True


def _from_page(data: bytes, encoding: str) -> bytes:
    from snail.ui import codepages

    return codepages.to_utf8(data, encoding)


def _mended(data: bytes) -> bytes | None:
    """UTF-8 with its stray bytes read as Windows-1252; None if they outnumber what is sound."""
    strays = []
    sound = end = 0
    for at in [at for at, code in enumerate(data) if code > 127]:
        if at >= end:
            code = data[at]
            end = at + (2 if code < 0xE0 else 3 if code < 0xF0 else 4)
            if 0xC2 <= code < 0xF5 and _is_utf8(data[at:end]):
                sound += 1
            else:
                strays.append(at)
                end = 0
                if len(strays) > sound + 16:
                    return None
    if len(strays) > sound:
        return None
    for at in reversed(strays):
        data = data[:at] + _from_page(data[at : at + 1], _WESTERN) + data[at + 1 :]
    return data
