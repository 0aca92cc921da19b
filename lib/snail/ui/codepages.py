"""The encodings of one byte a letter that came before UTF-8, and a guess at which a text is in."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.ui.charset import from_page

Guess = namedtuple("Guess", "encoding sample")
"""`sample` is a few words of the text, as that encoding reads them."""

_Page = namedtuple("_Page", "name is_latin languages characters")
"""`languages` has, for each language, its commonest letters past ASCII. `characters` are what the
bytes from 128 on stand for."""

# Where two fit a text equally well, the earlier wins. The first wins unless it is clearly worse.
_PAGES = (
    _Page(
        "windows-1252",
        True,
        "éèàêçôîùâ äöüß áéíóñú àèéìòù ãçáéíóõêú äöå æøå áðéíóúýþæö ëéï",
        "€□‚ƒ„…†‡ˆ‰Š‹Œ□Ž□□‘’“”•–—˜™š›œ□žŸ\xa0¡¢£¤¥¦§¨©ª«¬\xad®¯°±²³´µ¶·¸¹º»¼½¾¿"
        "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ",
    ),
    _Page(
        "windows-1250",
        True,
        "áéíýčěřšžůúňťď ąćęłńóśźż áéíóöőüűú áéíýčšžľúôťä čšžćđ ăâîşţ",
        "€□‚□„…†‡□‰Š‹ŚŤŽŹ□‘’“”•–—□™š›śťžź\xa0ˇ˘Ł¤Ą¦§¨©Ş«¬\xad®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż"
        "ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙",
    ),
    _Page(
        "iso-8859-2",
        True,
        "áéíýčěřšžůúňťď ąćęłńóśźż áéíýčšžľúôťä čšžćđ",
        "□□□□□□□□□□□□□□□□□□□□□□□□□□□□□□□□\xa0Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\xadŽŻ°ą˛ł´ľśˇ¸šşťź˝žż"
        "ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙",
    ),
    _Page(
        "windows-1254",
        True,
        "çğıöşü",
        "€□‚ƒ„…†‡ˆ‰Š‹Œ□□□□‘’“”•–—˜™š›œ□□Ÿ\xa0¡¢£¤¥¦§¨©ª«¬\xad®¯°±²³´µ¶·¸¹º»¼½¾¿"
        "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏĞÑÒÓÔÕÖ×ØÙÚÛÜİŞßàáâãäåæçèéêëìíîïğñòóôõö÷øùúûüışÿ",
    ),
    _Page(
        "windows-1257",
        True,
        "ąčęėįšųūž āčēīņšūļ äöõü",
        "€□‚□„…†‡□‰□‹□¨ˇ¸□‘’“”•–—□™□›□¯˛□\xa0□¢£¤□¦§Ø©Ŗ«¬\xad®Æ°±²³´µ¶·ø¹ŗ»¼½¾æ"
        "ĄĮĀĆÄÅĘĒČÉŹĖĢĶĪĻŠŃŅÓŌÕÖ×ŲŁŚŪÜŻŽßąįāćäåęēčéźėģķīļšńņóōõö÷ųłśūüżž˙",
    ),
    _Page(
        "windows-1251",
        False,
        "оеаинтсрвлкмді",
        "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—□™љ›њќћџ\xa0ЎўЈ¤Ґ¦§Ё©Є«¬\xad®Ї°±Ііґµ¶·ё№є»јЅѕї"
        "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмнопрстуфхцчшщъыьэюя",
    ),
    _Page(
        "koi8-r",
        False,
        "оеаинтсрвлкмд",
        "□□□□□□□□□□□□□□□□□□□□□□□□□□\xa0□°²·÷□□□ё□□□□□□□□□□□□□□□Ё□□□□□□□□□□□©"
        "юабцдефгхийклмнопярстужвьызшэщчъЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧЪ",
    ),
    _Page(
        "windows-1253",
        False,
        "αοτιενσηρπκμς",
        "€□‚ƒ„…†‡□‰□‹□□□□□‘’“”•–—□™□›□□□□\xa0΅Ά£¤¥¦§¨©□«¬\xad®―°±²³΄µ¶·ΈΉΊ»Ό½ΎΏ"
        "ΐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡ□ΣΤΥΦΧΨΩΪΫάέήίΰαβγδεζηθικλμνξοπρςστυφχψωϊϋόύώ□",
    ),
)
_PUNCTUATION = "‘’“”„«»–—…•€£°©§¿¡\xa0\xad"
_SURE_LEAD = const(12)  # the points by which the best reading must beat any other


def to_utf8(data: bytes, encoding: str) -> bytes:
    return from_page(data, characters_of(encoding))


def characters_of(encoding: str) -> str:
    for page in _PAGES:
        if page.name == encoding:
            return str(page.characters)
    names = ", ".join([page.name for page in _PAGES])
    raise ValueError("pager() knows no encoding %r. Use %s" % (encoding, names))


def _character(page: _Page, code: int) -> str:
    characters: str = page.characters
    return chr(code) if code < 128 else characters[code - 128 : code - 127]


def guess(data: bytes) -> tuple[list[Guess], bool]:
    """The different ways to read a text, the likeliest first, and whether that one is in doubt."""
    counts: dict[int, int] = {}
    # Accented Latin letters stand among plain ones. Greek and Cyrillic ones stand together.
    together = last = 0
    for code in data:
        if code > 127:
            counts[code] = counts.get(code, 0) + 1
            together += 1 if last > 127 else -1 if last > 64 else 0
        elif code > 64 and last > 127:
            together -= 1
        last = code
    ranked = []
    for order, page in enumerate(_PAGES):
        reading = [_character(page, code) for code in counts]
        points = _points(page, reading, list(counts.values()))
        points += 200 * (page.is_latin == (together <= 0))
        ranked.append((-points - (0 if order else _SURE_LEAD), order, points, reading))
    ranked.sort()
    readings: list[list[str]] = []
    scores, names = [], []
    for _, order, points, reading in ranked:
        if reading not in readings:
            readings.append(reading)
            scores.append(points)
            names.append(_PAGES[order].name)
    if len(names) == 1:
        return [Guess(names[0], "")], False
    # The sample starts at a word that the two best guesses read differently.
    telling = [code for code, one, other in zip(counts, *readings[:2]) if one != other]
    at = data.find(bytes((max(telling, key=lambda code: counts[code]),)))
    start = max(0, at - 8, data.rfind(b" ", 0, at) + 1, data.rfind(b"\n", 0, at) + 1)
    sample = b" ".join(data[start : start + 24].split())
    guesses = [Guess(name, to_utf8(sample, name).decode()) for name in names]
    return guesses, scores[0] - scores[1] < _SURE_LEAD


def _points(page: _Page, reading: list[str], counts: list[int]) -> int:
    """Up to 100 for how much of a text fits a language, and 50 for how much of that it uses."""
    marks = sum([count for one, count in zip(reading, counts) if one in _PUNCTUATION])
    best = 0
    for letters in page.languages.split():
        found = [count for one, count in zip(reading, counts) if one in letters]
        fits = 100 * (marks + sum(found)) // max(1, sum(counts))
        best = max(best, fits + 50 * len(found) // len(letters))
    return best - 20 * ("□" in reading)  # a byte that the page has no letter for
