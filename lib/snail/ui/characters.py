"""Brings any text down to the characters that the fonts have.

A regular expression finds the others in UTF-8, so that no Python loop runs over plain letters.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

BOX = "□"

_SYMBOLS = "□◀▲▶▼€№ȘșȚțҐґ‹›†‡‰™"  # what the fonts have besides _LETTERS and _TYPOGRAPHIC
_TYPOGRAPHIC = "‘’‚“”„–—…•"
# Each word is a character, and what is drawn in its place.
_STAND_INS = (
    " ‘' ’' ‚' ‛' ′' ʼ' “\" ”\" „\" ‟\" ″\" ‐- ‑- ‒- –- —- ―- −- …... •· ƒf ˆ^ ˜~ ⁄/ \u037e; "
    "\u202f\xa0 \u2007\xa0 \u2028\n \u2029\n ﬀff ﬁfi ﬂfl ﬃffi ﬄffl"
)
# Each of these is pairs of a first and a last code point.
_LETTERS = (0xA0, 0x17F), (0x384, 0x3CE), (0x400, 0x45F)
_SPACES = (0x1680, 0x1680), (0x2000, 0x200A), (0x205F, 0x205F), (0x3000, 0x3000)
_INVISIBLE = (
    (0xAD, 0xAD), (0x300, 0x36F), (0x483, 0x489), (0x61C, 0x61C), (0x180B, 0x180F),
    (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x206F),
    (0x20D0, 0x20FF), (0xFE00, 0xFE0F), (0xFE20, 0xFE2F), (0xFEFF, 0xFEFF), (0xE0000, 0xE01EF),
)  # fmt: skip
# Any character but a newline, printable ASCII, and the fonts' Latin, Greek and Cyrillic letters.
# Œ and œ count as unusual, as a pager gives them two places.
_UNUSUAL = re.compile(
    b"[^\n -~\x80-\xbf\xc3-\xc5\xce-\xd1][\x80-\xbf]*"
    b"|\xc5[\x92\x93]|\xce[\x80-\x83]|\xcf[\x8f-\xbf]|\xd1[\xa0-\xbf]"
)


def plain(text: str) -> str:
    data = text.encode().replace(b"\t", b" ").replace(b"\r", b"")
    return fitted(data, lambda character: shown(character).encode()).decode()


def shown(character: str, typeset: bool = False) -> str:
    """What is drawn for an unusual character. With `typeset`, quotes and dashes stay fine."""
    code = ord(character)
    if typeset and character in _TYPOGRAPHIC:
        return character
    if " " + character in _STAND_INS:
        return _STAND_INS.partition(" " + character)[2].partition(" ")[0]
    if code != 0xAD and _among(code, _LETTERS) or character in _SYMBOLS:
        return character
    if code >> 8 == 0x1F:
        from snail.ui.accents import monotonic

        return monotonic(code)
    return "" if _among(code, _INVISIBLE) else " " if _among(code, _SPACES) else BOX


def _among(code: int, ranges: Iterable[tuple[int, int]]) -> bool:
    for first, last in ranges:  # noqa: SIM110 - a generator would take more of the board's stack
        if first <= code <= last:
            return True
    return False


def fitted(data: bytes, show: Callable[[str], bytes], filler: bytes = b"") -> bytes:
    """UTF-8 with accents joined to their letters, and `show` applied to what is unusual."""
    if b"\xcc" in data:
        from snail.ui.accents import composed

        data = composed(data, filler)
    known: dict[bytes, bytes] = {}

    def convert(match: re.Match[bytes]) -> bytes:
        character = match.group(0)
        if character not in known:
            known[character] = show(character.decode())
        return known[character]

    return _UNUSUAL.sub(convert, data)
