import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.ui import sheet
from snail.ui.hint import Legend
from snail.ui.names import cut, listing
from snail.ui.pager import FACES
from snail.ui.text import LONGEST, code_points, plain, shorten, wrap
from snail.ui.typeset import BookFace


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ça coûte £5", "Ça coûte £5"),
        ("“a” ‘b’", "\"a\" 'b'"),
        ("a–b—c…", "a-b-c..."),
        ("漢😀\x00\x85", "□" * 4),
        ("Cafe\u0301 E\u0300", "Café È"),
        ("a\tb\r\nc", "a b\nc"),
        ("a\u2060b\u200dc\xadd\u200ee\ufe0f", "abcde"),
        ("a\u200ab\u3000c\u202fd", "a b c\xa0d"),
        ("\u0301q\u0323 猫\u0301", "q □"),
        ("ἐν ἀρχῇ ﬁn", "εν αρχή fin"),
    ],
)
def test_text_falls_back_to_plain_forms_and_then_to_a_box(text, shown):
    assert plain(text) == shown


def test_only_as_much_of_a_text_is_read_as_a_screen_can_hold():
    assert len(plain("漢" * 1_000_000)) == LONGEST


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three", ["one two", "three"]),
        ("abcdefghij k", ["abcdefg", "hij k"]),
        ("a\n\nb", ["a", "", "b"]),
        ("1234567\nb", ["1234567", "b"]),
        ("one two    x", ["one two", "x"]),
        ("", [""]),
        ("one\xa0two\xa0three", ["one\xa0two", "three"]),
        ("a Mr\xa0Bee", ["a", "Mr\xa0Bee"]),
    ],
)
def test_lines_break_at_words(text, lines):
    assert wrap(text, 7, 99) == lines


@given(st.text("ab \n", max_size=80), st.integers(1, 12))
def test_wrapping_loses_no_letter_and_overfills_no_line(text, columns):
    lines = wrap(text, columns, 999)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(len(line) <= columns and "\n" not in line for line in lines)


def test_a_shortened_line_says_so():
    assert [shorten("ab cdef", n) for n in (7, 4, 1, 0)] == ["ab cdef", "ab…", "…", ""]


def legend(hint, width):
    made = Legend(hint, [sheet.font("5x8")], width)
    assert made.width <= width
    return made.words(None)


@pytest.mark.parametrize(
    ("width", "shown"),
    [
        (200, "OK hit DOWN stand BACK leave"),
        (140, "OK hit ▼ stand BACK leave"),
        (110, "OK hit ▼ stand BK leave"),
        (90, "OK hit ▼ st… BK le…"),
        (45, "OK ▼ BK"),
    ],
)
def test_a_legend_shortens_step_by_step(width, shown):
    assert legend({"back": "leave", "down": "stand", "ok": "hit"}, width) == shown
    assert legend("OK hit  DOWN: stand  BACK leave", width) == shown


@given(
    st.fixed_dictionaries(
        dict.fromkeys(["up", "down", "left", "right", "ok", "back"], st.text("ab "))
    )
)
def test_a_legend_never_loses_a_key(hint):
    shown = legend(hint, 112)
    for names in "UP ▲", "DOWN ▼", "LEFT ◀", "RIGHT ▶", "OK", "BACK BK":
        assert any(name in shown for name in names.split())


RANGES = range(0xC0, 0x180), range(0x386, 0x3CF), range(0x400, 0x460), map(ord, "ȘșȚțҐґ")
LETTERS = "".join(chr(code) for codes in RANGES for code in codes if chr(code).isalpha())
FONTS = ["5x8", "6x10", "6x12", "7x13", "7x13B", "8x16", "12x24", "16x32", *FACES]


@pytest.mark.parametrize("name", FONTS)
def test_every_font_has_every_letter(name):
    font = BookFace(name) if name in FACES else sheet.Font(name)

    def ink(letter):
        if name not in FACES:
            return font.line(letter)
        font.load([ord(letter)])
        return [int.from_bytes(strip[ord(letter) >> 5][ord(letter)]) for strip in font.glyphs]

    box = ink("□")
    assert [letter for letter in LETTERS if ink(letter) == box] == []
    assert [letter for letter in LETTERS if not any(ink(letter))] == []
    assert ink("猫") == box
    for one, other in "rř", "lł", "aą", "uи", "ий", "её", "αά", "oő":
        assert ink(one) != ink(other)


@pytest.mark.parametrize("panel", ["oled", "eink29", "eink42"])
def test_big_letters_of_other_scripts_are_drawn(boot, panel):
    source = "import snail\ns = ['□']\ndef draw():\n    snail.big(s[0])\n"
    sim = boot("big", panel, files={"apps/big.py": source})
    pictures = {sim.picture.tobytes()}
    for letter in "Жřλ":
        sim.globals["s"][0] = letter
        sim.press("ok")
        assert sim.text == letter
        pictures.add(sim.picture.tobytes())
    assert len(pictures) == 4


def test_letters_stay_and_loose_accents_join_them_as_unicode_says():
    assert plain(LETTERS) == LETTERS
    assert plain(unicodedata.normalize("NFD", LETTERS)) == LETTERS


@given(st.text())
def test_any_text_becomes_characters_that_the_fonts_have(text):
    assert list(code_points(text)) == list(map(ord, text))
    for letter in plain(text):
        assert letter in "\n□" or " " <= letter < "\u0180" or sheet.number_of(ord(letter)) != 95


def test_names_sort_as_people_count():
    names = ["2 b", "10 a", "apple", "Émile", "Part 1", "part 02", "Part 2b", "Part 10", "Zoo"]
    names += ["ёж", "Жук", "улитка"]
    assert [names[::-1][at] for _, at in listing(names[::-1])] == names


@pytest.mark.parametrize("columns", [12, 16, 20, 31])
@pytest.mark.parametrize(
    "endings",
    [
        ["volume one", "volume two"],
        ["1 of the best edition", "2 of the best edition", "10 of the best edition"],
        ["I part 1", "I part 2", "II part 1", "II part 2"],
    ],
)
def test_long_names_that_start_alike_can_be_told_apart(endings, columns):
    names = ["The Slow Crossing of the Garden Path " + ending for ending in endings]
    shown = [cut(label, columns) for label, _ in listing(names)]
    assert len(set(shown)) == len(names), shown
    assert all(len(row) <= columns and row.startswith("Th") for row in shown)
    assert [cut(label, 99) for label, _ in listing(names)] == names


def test_the_launcher_counts_and_tells_names_apart(boot):
    long = "A very long name for a game, level "
    files = {f"apps/g{n}.py": f"# name: {long}{n}\ndef draw(): pass\n" for n in (10, 2, 1)}
    sim = boot(files=files)
    assert [line.split("…")[-1] for line in sim.lines[1:4]] == ["1", "2", "10"]
    sim.open(long + "2")
    assert sim.app == "g2"


def test_every_name_of_a_series_keeps_the_number_that_parts_the_series():
    names = [f"Long Series Name Goes Here Book {b} Part {p}" for b in (1, 2) for p in (1, 2)]
    shown = [cut(label, 20) for label, _ in listing(names)]
    assert ["".join(filter(str.isdigit, row)) for row in shown] == ["11", "12", "21", "22"]
