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
_STAND_INS = (
    "‘' ’' ‚' ‛' ′' ʼ' “\" ”\" „\" ‟\" ″\" ‐- ‑- ‒- –- —- ―- −- …... •· ƒf ˆ^ ˜~ ⁄/ \u037e; "
    "\u202f\xa0 \u2007\xa0 \u2028\n \u2029\n ﬀff ﬁfi ﬂfl ﬃffi ﬄffl"
)
_STAND_IN = {ord(pair[:1]): pair[1:] for pair in _STAND_INS.split(" ")}
# Each of these is pairs of a first and a last code point.
_LETTERS = (0xA0, 0x17F), (0x384, 0x3CE), (0x400, 0x45F)
_SPACES = (0x1680, 0x1680), (0x2000, 0x200A), (0x205F, 0x205F), (0x3000, 0x3000)
_INVISIBLE = (
    (0xAD, 0xAD), (0x300, 0x36F), (0x483, 0x489), (0x61C, 0x61C), (0x180B, 0x180F),
    (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x206F),
    (0x20D0, 0x20FF), (0xFE00, 0xFE0F), (0xFE20, 0xFE2F), (0xFEFF, 0xFEFF), (0xE0000, 0xE01EF),
)  # fmt: skip
_WHOLE_LEADS = 0xC3, 0xC4, 0xD0  # the fonts have every character that starts with one of these

# By the second byte of a combining accent: letters, each followed by its form with that accent.
_ACCENTS = {
    0x80: " AÀ EÈ IÌ OÒ UÙ aà eè iì oò uù ЕЀ ИЍ еѐ иѝ",
    0x81: " AÁ EÉ IÍ OÓ UÚ YÝ aá eé ií oó uú yý CĆ cć LĹ lĺ NŃ nń RŔ rŕ SŚ sś ZŹ zź ΑΆ ΕΈ ΗΉ"
          " ΙΊ ΟΌ ΥΎ ΩΏ ϊΐ αά εέ ηή ιί ϋΰ οό υύ ωώ ГЃ КЌ гѓ кќ",
    0x82: " AÂ EÊ IÎ OÔ UÛ aâ eê iî oô uû CĈ cĉ GĜ gĝ HĤ hĥ JĴ jĵ SŜ sŝ WŴ wŵ YŶ yŷ",
    0x83: " AÃ NÑ OÕ aã nñ oõ IĨ iĩ UŨ uũ",
    0x84: " AĀ aā EĒ eē IĪ iī OŌ oō UŪ uū",
    0x86: " AĂ aă EĔ eĕ GĞ gğ IĬ iĭ OŎ oŏ UŬ uŭ УЎ ИЙ ий уў",
    0x87: " CĊ cċ EĖ eė GĠ gġ Iİ ZŻ zż",
    0x88: " AÄ EË IÏ OÖ UÜ aä eë iï oö uü yÿ YŸ ΙΪ ΥΫ ιϊ υϋ ЕЁ ІЇ её ії",
    0x8A: " AÅ aå UŮ uů",
    0x8B: " OŐ oő UŰ uű",
    0x8C: " CČ cč DĎ dď EĚ eě LĽ lľ NŇ nň RŘ rř SŠ sš TŤ tť ZŽ zž",
    0xA6: " SȘ sș TȚ tț",
    0xA7: " CÇ cç GĢ gģ KĶ kķ LĻ lļ NŅ nņ RŖ rŗ SŞ sş TŢ tţ",
    0xA8: " AĄ aą EĘ eę IĮ iį UŲ uų",
}  # fmt: skip
# Ancient Greek, from U+1F00 on, in today's spelling.
_POLYTONIC = (
    "ααάάάάάάΑΑΆΆΆΆΆΆεεέέέέ''ΕΕΈΈΈΈ''ηηήήήήήήΗΗΉΉΉΉΉΉιιίίίίίίΙΙΊΊΊΊΊΊ"
    "οοόόόό''ΟΟΌΌΌΌ''υυύύύύύύ'Υ'Ύ'Ύ'ΎωωώώώώώώΩΩΏΏΏΏΏΏάάέέήήίίόόύύώώ''"
    "ααάάάάάάΑΑΆΆΆΆΆΆηηήήήήήήΗΗΉΉΉΉΉΉωωώώώώώώΩΩΏΏΏΏΏΏααάαά'άάΑΑΆΆΑ'ι'"
    "''ήηή'ήήΈΈΉΉΗ'''ιιΐΐ''ίΐΙΙΊΊ''''υυΰΰρρύΰΥΥΎΎΡ'''''ώωώ'ώώΌΌΏΏΩ'''"
)


def plain(text: str) -> str:
    data = text.encode().replace(b"\t", b" ").replace(b"\r", b"")
    for code in set(data):
        if code < 32 and code != 10 or code == 127:
            data = data.replace(bytes((code,)), BOX.encode())
    return fitted(data, set(data), shown).decode()


def shown(character: str, typeset: bool = False) -> str:
    """What is drawn for a character past ASCII. With `typeset`, quotes and dashes stay fine."""
    code = ord(character)
    if typeset and character in _TYPOGRAPHIC:
        return character
    if code in _STAND_IN:
        return _STAND_IN[code]
    if code != 0xAD and _among(code, _LETTERS) or character in _SYMBOLS:
        return character
    if code >> 8 == 0x1F:
        return _POLYTONIC[code & 255 : (code & 255) + 1]
    return "" if _among(code, _INVISIBLE) else " " if _among(code, _SPACES) else BOX


def _among(code: int, ranges: Iterable[tuple[int, int]]) -> bool:
    return any(first <= code <= last for first, last in ranges)


def fitted(data: bytes, held: set[int], show: Callable[[str], str], filler: bytes = b"") -> bytes:
    """UTF-8 that holds these bytes, with accents joined to their letters and `show` applied."""
    if 0xCC in held:
        data = _composed(data, filler)
    # 0xE2 goes first, as the box starts with it.
    leads = [code for code in held if code >= 0xC0 and code not in _WHOLE_LEADS]
    leads.sort(key=lambda code: code != 0xE2)
    return substitute(data, leads, lambda character: show(character).encode())


def substitute(data: bytes, leads: Iterable[int], convert: Callable[[str], bytes]) -> bytes:
    """Convert each character of UTF-8 whose first byte is one of `leads`."""
    for code in leads:
        lead = bytes((code,))
        size = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
        parts = data.split(lead)
        first = parts.pop(0)
        new = {tail: convert((lead + tail).decode()) for tail in {part[:size] for part in parts}}
        if any(new[tail] != lead + tail for tail in new):
            data = first + b"".join([new[part[:size]] + part[size:] for part in parts])
    return data


def _composed(data: bytes, filler: bytes) -> bytes:
    """macOS writes an accented letter in a file's name as the letter and a combining accent.

    `filler` follows each letter past Latin-1 that is made.
    """
    parts = data.split(b"\xcc")
    done = parts.pop(0)
    for part in parts:
        letter = done[-1:] if done[-1:] < b"\x80" else done[-2:]
        rest = _ACCENTS.get(part[0], "").encode().partition(b" " + letter)[2]
        if letter and rest:
            done = done[: -len(letter)] + rest[:2] + (filler if rest[0] > 0xC3 else b"") + part[1:]
        else:
            done += b"\xcc" + part
    return done


def without_accent(code: int) -> int:
    if code >= 0xC0 and _among(code, _LETTERS):
        for pairs in _ACCENTS.values():
            at = pairs.find(chr(code))
            if at > 0 and at % 3 == 2:
                return ord(pairs[at - 1 : at])
    return code
