"""Turns a file's UTF-8 into text that the fonts can show, in which positions keep their meaning."""

from __future__ import annotations

from snail.ui import characters

FILLER = b"\x01"
"""It takes no room on the page, but counts in a position."""

# How many places these take in a position. Any other character takes one. Saves depend on this.
_PLACES = {"€": 3, "‰": 4, "Œ": 2, "œ": 2, "—": 2, "™": 2, "…": 3}
_PLACELESS = "\xad\u200b\ufe0f\ufeff"
_WORD_JOINER = b"\xe2\x81\xa0"  # it is shown as one filler
_CONTROLS = {"\t": b" ", "\f": b"\n\n\n", "\r": b"\n"}


def showable(data: bytes, typeset: bool) -> bytes:
    """UTF-8 with only newlines, fillers and characters that the fonts have."""

    def show(character: str) -> bytes:
        if character < " ":
            return _CONTROLS.get(character, b"")
        shown = "--" if character == "—" and not typeset else characters.shown(character, typeset)
        places = 0 if character in _PLACELESS else _PLACES.get(character, 1)
        return shown.encode() + FILLER * (places - len(shown))

    return characters.fitted(data.replace(b"\r\n", b"\n"), show, _WORD_JOINER)


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True


def from_page(data: bytes, upper_half: str) -> bytes:
    """UTF-8 from a code page, whose bytes from 128 on stand for the characters of `upper_half`."""
    table = {code: upper_half[code - 128 : code - 127].encode() for code in set(data) if code > 127}
    pieces = [data[at : at + 128] for at in range(0, len(data), 128)]
    return b"".join([b"".join([table.get(c) or bytes((c,)) for c in piece]) for piece in pieces])
