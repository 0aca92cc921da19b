import io
import random
import textwrap
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.ui.pager import Pager
from snail.ui.prose import BLOCK

WORDS = "the a of snail slowly crossed garden wall, and nobody noticed. Remarkable café naïve"
PARAGRAPHS = 60


def paragraphs(count=PARAGRAPHS):
    chance = random.Random(7)
    return [
        f"P{n} " + " ".join(chance.choices(WORDS.split(), k=chance.randrange(3, 150))) + "."
        for n in range(count)
    ]


def wrapped(texts, between="\n\n", **options):
    return between.join(textwrap.fill(text, 72, **options) for text in texts)


def pager(data, position=0):
    return Pager(lambda: io.BytesIO(data), position)


def pages(book, columns, rows, step=1):
    while True:
        yield book.lines(columns, rows)
        if not book.turn(step):
            return


def lines(data, columns=5000):
    data = data.encode() if isinstance(data, str) else data
    return [line.decode("latin-1") for page in pages(pager(data), columns, 7) for line in page]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "typed",
    [
        wrapped,
        lambda texts: wrapped(texts, "\n", initial_indent="    "),
        lambda texts: wrapped(texts, initial_indent="  ", subsequent_indent="  "),
        "\n".join,
        "\n\n".join,
    ],
    ids=["wrapped", "indented", "inset", "line each", "line each, spaced"],
)
def test_paragraphs_come_out_whole_however_they_were_typed(typed, ending, encoding):
    texts = paragraphs()
    data = typed(texts).replace("\n", ending).encode(encoding)
    assert lines(data) == texts[:1] + ["  " + text for text in texts[1:]]


@pytest.mark.parametrize(
    "text",
    [
        "eggs\nmilk\nflour for the bread",
        "The snail went up the garden wall at dawn\nAnd by the time he got there it was gone\nSo",
    ],
)
def test_lists_and_verse_keep_their_lines(text):
    assert lines(text) == text.split("\n")


def test_a_chapter_keeps_one_blank_line_before_it():
    assert lines("End.\n\n\n\n\nTWO\n\nStart.") == ["End.", "", "  TWO", "  Start."]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_typographic_characters_become_ones_that_the_fonts_have(encoding):
    text = "“Œuvre”—it’s 5€… «Ã©â» Âge\xadd\tÿ"
    assert lines(text.encode(encoding)) == ['"OEuvre"--it\'s 5EUR... «Ã©â» Âged ÿ']


def test_other_scripts_become_a_box_a_letter_and_loose_accents_join_theirs():
    assert lines("a жя 猫 🐌 é") == ["a \x7f\x7f \x7f \x7f é"]
    assert lines("cafe\u0301 — ok") == ["café -- ok"]


def test_no_character_is_split_where_there_is_no_break():
    assert "".join(lines("x" + "é" * 3 * BLOCK, 40)) == "x" + "é" * 3 * BLOCK


def test_lines_break_at_spaces_and_hyphens_and_else_anywhere():
    broken = ["a well-", "meant", "word--", "absurdly", "overgrow", "n"]
    assert lines("a well-meant word--absurdly overgrown", 8) == broken


@pytest.mark.parametrize(
    ("data", "says"), [(b"", "empty"), (b" \r\n", "empty"), ("Hi".encode("utf-16"), "UTF-16")]
)
def test_a_file_that_cannot_be_shown_says_why(data, says):
    assert says in lines(data)[0]


PIECES = [b" ", b"\n", b"\r\n", b"\r", b"\t", b"-", b". ", b"word", b"a few more words ", b"X" * 50]
files = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 1, 2, 3, 90])), max_size=60)
sizes = st.tuples(st.integers(4, 40), st.integers(1, 15))


@given(files, sizes)
def test_no_letter_is_lost_or_repeated_and_no_line_is_too_long(pieces, size):
    data = b"start " + b"".join(piece * times for piece, times in pieces)
    shown = [line for page in pages(pager(data), *size) for line in page]
    assert b"".join(b"".join(shown).split()) == b"".join(data.split())
    assert max(map(len, shown)) <= size[0]


@given(files, st.binary(max_size=200), sizes)
def test_any_bytes_page_backwards_as_they_did_forwards(pieces, noise, size):
    data = noise.join(piece * times for piece, times in pieces)
    book = pager(data)
    forwards = list(pages(book, *size))
    assert list(pages(pager(data, book.position), *size, step=-1)) == forwards[::-1]
    assert all(len(page) == size[1] for page in forwards[:-1])
    assert all(code >= 32 for page in forwards for line in page for code in line)


def test_a_position_means_the_same_words_at_another_size():
    data = wrapped(paragraphs()).encode()
    book = pager(data)
    for page in pages(book, 35, 6):
        assert page[0].split()[0] in pager(data, book.position).lines(17, 4)[0].split()


def test_a_jump_lands_at_its_percent():
    book = pager(wrapped(paragraphs()).encode())
    for percent in range(100):
        book.jump(percent)
        assert book.percent == percent


def test_turns_made_before_the_first_page_is_drawn_count():
    data = wrapped(paragraphs()).encode()
    book = pager(data)
    book.turn(30)
    book.turn(-1)
    assert book.lines(20, 5) == list(pages(pager(data), 20, 5))[29]


@pytest.mark.parametrize("between", ["\r\n\r\n", " "], ids=["a novel", "one endless line"])
def test_500_kb_takes_no_more_memory_or_reading_a_page_than_a_short_book(between):
    class Counted(io.BytesIO):
        def read(self, size):
            reads.append(size)
            return super().read(size)

    data, reads, peaks = between.join(paragraphs(1300)).encode(), [], []
    assert len(data) > 512_000
    for part in data[:30_000], data:
        tracemalloc.start()
        book = Pager(lambda part=part: Counted(part), 0)
        for step in 1, -1:
            for _ in pages(book, 35, 15, step):
                assert sum(reads) <= 4 * BLOCK + 2
                reads.clear()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert book.position == 0
    assert peaks[1] < 1.5 * peaks[0]
