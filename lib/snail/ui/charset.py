"""Turns a file's UTF-8 into text that the fonts can show, in which positions keep their meaning."""

from __future__ import annotations

from snail.ui import characters

FILLER = b"\x01"
"""It takes no room on the page, but counts in a position."""

# How many places these take in a position. Any other character takes one. Saves depend on this.
_PLACES = {"€": 3, "‰": 4, "Œ": 2, "œ": 2, "—": 2, "™": 2, "…": 3}
_PLACELESS = "\xad\u200b\ufe0f\ufeff"
_CONTROLS = {9: b" ", 12: b"\n\n\n", 13: b"\n", 127: characters.BOX.encode()}  # 12 is a form feed


def showable(data: bytes, typeset: bool) -> bytes:
    """UTF-8 with only newlines, fillers and characters that the fonts have."""

    def show(character: str) -> bytes:
        shown = "--" if character == "—" and not typeset else characters.shown(character, typeset)
        places = 0 if character in _PLACELESS else _PLACES.get(character, 1)
        return shown.encode() + FILLER * (places - len(shown))

    data = data.replace(b"\r\n", b"\n")
    held = set(data)
    for code in held:
        if code < 32 and code != 10 or code == 127:
            data = data.replace(bytes((code,)), _CONTROLS.get(code, b""))
    return characters.fitted(data, held, show, FILLER)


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
