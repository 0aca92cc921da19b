"""Turns kilobytes of UTF-8 or Windows-1252 into glyph codes, with no loop over plain letters."""

from __future__ import annotations

from snail.ui import characters

_WINDOWS = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ"  # 0x80 to 0x9F; the rest is Latin-1
_SPELT = "€EUR ƒf †+ ‡+ ˆ^ ‰o/oo ŠS ‹< ŒOE ŽZ —-- ˜~ ™TM šs ›> œoe žz ŸY \xad \0"
_SPELLING = {word[0]: word[1:].encode() for word in _SPELT.split(" ")}
_CONTROLS = {9: b" ", 10: b"\n", 12: b"\n\n\n", 13: b"\n"}  # 12 is a form feed
_BOX = 127
_COMBINING = 0xCC  # the lead byte of accents that belong to the letter before


def decode(data: bytes) -> bytes:
    """What is not valid UTF-8 is taken for Windows-1252. Every line ending becomes a newline."""
    data = data.replace(b"\r\n", b"\n")
    codes = sorted(set(data))
    for code in codes:
        if code < 32 and code != 10:
            data = data.replace(bytes((code,)), _CONTROLS.get(code, b""))
    high = [code for code in codes if code > 127]
    if not high:
        return data
    try:
        return _from_utf8(data, high)
    except UnicodeError:
        return _from_windows(data, high)


def text_of(codes: bytes) -> str:
    """The characters that glyph codes stand for."""
    if not codes or max(codes) < _BOX:
        return codes.decode()
    return "".join(map(chr, codes)).replace(chr(_BOX), characters.BOX)


def _codes(text: str) -> bytes:
    return bytes(map(ord, characters.plain(text).replace(characters.BOX, chr(_BOX))))


def _glyphs(character: str) -> bytes:
    return _SPELLING[character] if character in _SPELLING else _codes(character)


def _from_utf8(data: bytes, high: list[int]) -> bytes:
    text = data.decode()
    if _COMBINING in high:
        for character, spelt in _SPELLING.items():
            text = text.replace(character, spelt.decode())
        return _codes(text)
    # 0xC3 goes last: only its characters become glyph codes that look like lead bytes.
    for code in sorted([code for code in high if code >= 0xC0], key=lambda code: code == 0xC3):
        lead = bytes((code,))
        size = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
        parts = data.split(lead)
        known: dict[bytes, bytes] = {}
        for at in range(1, len(parts)):
            tail = parts[at][:size]
            if tail not in known:
                known[tail] = _glyphs((lead + tail).decode())
            parts[at] = known[tail] + parts[at][size:]
        data = b"".join(parts)
    return data


def _from_windows(data: bytes, high: list[int]) -> bytes:
    for code in high:
        if code < 0xA0:
            data = data.replace(bytes((code,)), _glyphs(_WINDOWS[code - 0x80]))
    return data.replace(b"\xad", b"")
