"""Brings any text down to the glyphs that the fonts have."""

from __future__ import annotations

BOX = 127

_PLAIN = {"\t": b" ", "\r": b"", "\n": b"\n", "\u2026": b"...", "\u2022": b"\xb7"}
for _fancy, _plain in (
    ("\u2018\u2019\u201a\u201b\u2032", b"'"),
    ("\u201c\u201d\u201e\u201f\u2033", b'"'),
    ("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", b"-"),
    ("\u2002\u2003\u2009\u202f", b" "),
    ("\ufeff\u200b\ufe0f", b""),
):
    for _character in _fancy:
        _PLAIN[_character] = _plain

# macOS writes an accented letter in a file name as the letter and a combining accent.
_ACCENTS = {
    0x300: (b"aeiou", b"\xe0\xe8\xec\xf2\xf9"),
    0x301: (b"aeiouy", b"\xe1\xe9\xed\xf3\xfa\xfd"),
    0x302: (b"aeiou", b"\xe2\xea\xee\xf4\xfb"),
    0x303: (b"ano", b"\xe3\xf1\xf5"),
    0x308: (b"aeiou", b"\xe4\xeb\xef\xf6\xfc"),
    0x30A: (b"a", b"\xe5"),
    0x327: (b"c", b"\xe7"),
}


def encode(s: str) -> bytes:
    codes = bytearray()
    for character in s:
        code = ord(character)
        if 32 <= code < 127 or 160 <= code < 256:
            codes.append(code)
        elif character in _PLAIN:
            codes.extend(_PLAIN[character])
        elif not (code in _ACCENTS and codes and _combine(codes, code)):
            codes.append(BOX)
    return bytes(codes)


def _combine(codes: bytearray, accent: int) -> bool:
    letters, accented = _ACCENTS[accent]
    at = letters.find(bytes((codes[-1] | 32,)))
    if at >= 0:
        codes[-1] = accented[at] - (0 if codes[-1] & 32 else 32)
    return at >= 0
