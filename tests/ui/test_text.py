import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.ui import sheet
from snail.ui.hint import Legend
from snail.ui.text import LONGEST, plain, shorten, wrap


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ça coûte £5", "Ça coûte £5"),
        ("“a” ‘b’", "\"a\" 'b'"),
        ("a–b—c…", "a-b-c..."),
        ("漢😀\x00\x85", "□" * 4),
        ("Cafe\u0301 E\u0300", "Café È"),
        ("a\tb\r\nc", "a b\nc"),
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
