"""Brings any text down to the characters that the fonts have."""

from __future__ import annotations

BOX = "□"

_PLAIN = {"\t": " ", "\r": "", "\n": "\n", "…": "...", "•": "·"}
for _fancy, _plain in (
    ("‘’‚‛′", "'"),
    ("“”„‟″", '"'),
    ("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"),
    ("\u2002\u2003\u2009\u202f", " "),
    ("\ufeff\u200b\ufe0f", ""),
):
    for _character in _fancy:
        _PLAIN[_character] = _plain

# macOS writes an accented letter in a file's name as the letter and a combining accent.
_ACCENTS = {
    "\u0300": ("aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    "\u0301": ("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ"),
    "\u0302": ("aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    "\u0303": ("anoANO", "ãñõÃÑÕ"),
    "\u0308": ("aeiouAEIOU", "äëïöüÄËÏÖÜ"),
    "\u030a": ("aA", "åÅ"),
    "\u0327": ("cC", "çÇ"),
}


def plain(text: str) -> str:
    kept: list[str] = []
    for character in text:
        if " " <= character <= "~" or "\xa0" <= character <= "\xff":
            kept.append(character)
        elif character in _ACCENTS and kept and kept[-1] in list(_ACCENTS[character][0]):
            letters, accented = _ACCENTS[character]
            kept[-1] = accented[letters.find(kept[-1])]
        else:
            kept.append(_PLAIN.get(character, BOX))
    return "".join(kept)
