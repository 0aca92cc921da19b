"""Brings any text down to the characters that the fonts have.

It works on UTF-8, a lead byte at a time, so that no Python loop runs over plain letters.
"""

from __future__ import annotations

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
_PIECE = 200  # bytes; Cyrillic that is split at its lead bytes takes many times its size
_WHOLE_LEADS = 0xC3, 0xC4, 0xD0  # the fonts have every character that starts with one of these


def plain(text: str) -> str:
    data = text.encode().replace(b"\t", b" ").replace(b"\r", b"")
    for code in set(data):
        if code < 32 and code != 10 or code == 127:
            data = data.replace(bytes((code,)), BOX.encode())
    return fitted(data, set(data), lambda character: shown(character).encode()).decode()


def shown(character: str, typeset: bool = False) -> str:
    """What is drawn for a character past ASCII. With `typeset`, quotes and dashes stay fine."""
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


def fitted(data: bytes, held: set[int], show: Callable[[str], bytes], filler: bytes = b"") -> bytes:
    """UTF-8 that holds these bytes, with accents joined to their letters and `show` applied."""
    if 0xCC in held:
        from snail.ui.accents import composed

        data = composed(data, filler)
    # 0xE2 goes first, as the box starts with it.
    leads = [code for code in held if code >= 0xC0 and code not in _WHOLE_LEADS]
    leads.sort(key=lambda code: code != 0xE2)
    return substitute(data, leads, show)


def substitute(data: bytes, leads: list[int], convert: Callable[[str], bytes]) -> bytes:
    """Convert each character of UTF-8 whose first byte is one of `leads`."""
    pieces = []
    known: dict[int, dict[bytes, bytes]] = {code: {} for code in leads}
    start = 0
    while leads and start < len(data):
        end = start + _PIECE
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end += 1
        piece, start = data[start:end], end
        for code in leads:
            lead, new = bytes((code,)), known[code]
            size = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
            parts = piece.split(lead)
            for at in range(1, len(parts)):
                tail = parts[at][:size]
                if tail not in new:
                    new[tail] = convert((lead + tail).decode())
                parts[at] = new[tail] + parts[at][size:]
            piece = b"".join(parts)
        pieces.append(piece)
    return b"".join(pieces) if leads else data
