"""Joins accents to their letters, and takes them off. Most texts never need these tables."""

from __future__ import annotations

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


def composed(data: bytes, filler: bytes) -> bytes:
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
    if 0xC0 <= code < 0x460:
        for pairs in _ACCENTS.values():
            at = pairs.find(chr(code))
            if at > 0 and at % 3 == 2:
                return ord(pairs[at - 1 : at])
    return code


def monotonic(code: int) -> str:
    return _POLYTONIC[code & 255 : (code & 255) + 1]
