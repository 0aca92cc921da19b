import io
import itertools
import random
import textwrap
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.ui import sheet
from snail.ui.canvas import Canvas, Frame
from snail.ui.mark import paint
from snail.ui.pager import FACES, Pager
from snail.ui.prose import BLOCK
from snail.ui.typeset import BookFace, Setter
from tests.support.books import lines, page_of, pager, pages

WORDS = "the a of snail slowly crossed garden wall, and nobody noticed. Remarkable café naïve"
PARAGRAPHS = 60
SMALLEST_FACE = BookFace(FACES[0])


def paragraphs(count=PARAGRAPHS):
    chance = random.Random(7)
    return [
        f"P{n} " + " ".join(chance.choices(WORDS.split(), k=chance.randrange(3, 150))) + "."
        for n in range(count)
    ]


def wrapped(texts, between="\n\n", **options):
    return between.join(textwrap.fill(text, 72, **options) for text in texts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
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


@pytest.mark.parametrize(("marker", "between"), [("", "\n"), ("- ", "\r\n"), ("", "\n\n")])
def test_a_list_of_short_words_keeps_its_lines_in_few_paragraphs(marker, between):
    words = [marker + word for word in random.Random(3).choices(WORDS.split(), k=2000)]
    data = between.join(words).encode()
    assert [line.strip() for line in lines(data) if line] == words
    book = pager(data)
    forwards = list(pages(book, 20, 7))
    assert list(pages(book, 20, 7, -1)) == forwards[::-1]
    assert len(book._prose.section(1, True)) < 60


@pytest.mark.parametrize(("free", "listed"), [(50_000, 150), (20_000, 75)])
def test_with_little_ram_every_other_chapter_of_many_is_listed(monkeypatch, free, listed):
    monkeypatch.setattr("snail.ui.pager.collect", lambda: free)
    book = pager("".join(f"# Part {n}\n\nText.\n\n" for n in range(150)).encode())
    titles = [title for title, _ in book.chapters()]
    assert titles == [f"Part {n}" for n in range(0, 150, 150 // listed)]


def test_a_chapter_keeps_one_blank_line_before_it():
    assert lines("End.\n\n\n\n\nTWO\n\nStart.") == ["End.", "", "  TWO", "  Start."]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_typographic_characters_become_ones_that_the_fonts_have(encoding):
    text = "“Œuvre”—it’s 5€… «Ã©â» Âge\xadd\tÿ"
    assert lines(text.encode(encoding)) == ['"Œuvre"--it\'s 5€... «Ã©â» Âged ÿ']


def test_scripts_that_the_fonts_lack_become_a_box_a_letter_and_loose_accents_join_theirs():
    assert lines("a жя 猫 🐌 é") == ["a жя □ □ é"]
    assert lines("cafe\u0301 — ok") == ["café -- ok"]


def test_no_character_is_split_where_there_is_no_break():
    assert "".join(lines("x" + "é" * 3 * BLOCK, 40)) == "x" + "é" * 3 * BLOCK


def test_lines_break_at_spaces_and_hyphens_and_else_anywhere():
    broken = ["a well-", "meant", "word--", "absurdly", "overgrow", "n"]
    assert lines("a well-meant word--absurdly overgrown", 8) == broken


@pytest.mark.parametrize(
    ("data", "says"), [(b"", "empty"), (b" \r\n", "empty"), (b"\xff\xfe", "empty")]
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
    assert "".join("".join(shown).split()) == "".join(data.decode().split())
    assert max(map(len, shown)) <= size[0]


@given(files, st.binary(max_size=200), sizes)
def test_any_bytes_page_backwards_as_they_did_forwards(pieces, noise, size):
    data = noise.join(piece * times for piece, times in pieces)
    book = pager(data)
    forwards = list(pages(book, *size))
    assert list(pages(pager(data, book.position), *size, step=-1)) == forwards[::-1]
    assert all(len(page) == size[1] for page in forwards[:-1])
    assert all(letter >= " " for page in forwards for line in page for letter in line)


def test_a_position_means_the_same_words_at_another_size():
    data = wrapped(paragraphs()).encode()
    book = pager(data)
    for page in pages(book, 35, 6):
        assert page[0].split()[0] in page_of(pager(data, book.position), 17, 4)[0].split()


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
    assert page_of(book, 20, 5) == list(pages(pager(data), 20, 5))[29]


@pytest.mark.parametrize("between", ["\r\n\r\n", " "], ids=["a novel", "one endless line"])
def test_500_kb_takes_no_more_memory_or_reading_a_page_than_a_short_book(between):
    class Counted(io.BytesIO):
        def read(self, size):
            reads.append(size)
            return super().read(size)

    def read_on_and_back(book):
        for step in 1, -1:
            for _ in itertools.islice(pages(book, 35, 15, step), 40):
                assert sum(reads) <= 9 * BLOCK, "two sections, and the ends of each"
                reads.clear()

    data, reads, peaks = between.join(paragraphs(1300)).encode(), [], []
    assert len(data) > 512_000
    for part, percents in (data[:30_000], [0, 0]), (data, [0, 50, 99, 0]):
        tracemalloc.start()
        book, kept = Pager(lambda part=part: Counted(part), 0), []
        for percent in percents:
            book.jump(percent)
            reads.clear()
            read_on_and_back(book)
            kept.append(tracemalloc.get_traced_memory()[0])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert book.position == 0
        assert kept[-1] < kept[0] + 1500, "nothing stays of the pages that were read in between"
    assert peaks[1] < 1.5 * peaks[0]


def test_a_wrapped_verse_and_a_wrapped_item_hang():
    text = (
        "The snail went out one rainy day\nAnd no one saw him go away;\n\n"
        "1. Find a leaf, and be sure that\n   it is green.\n2. Eat.\n\nThat is all there is."
    )
    assert lines(text, 22) == [
        "The snail went out one", "  rainy day", "And no one saw him go", "  away;", "",
        "1. Find a leaf, and be", "   sure that it is", "   green.", "2. Eat.", "",
        "  That is all there", "is.",
    ]  # fmt: skip


def test_verse_keeps_its_lines_and_indents_among_wrapped_prose():
    verse = [
        "The snail went up the garden wall at break of day,",
        "  And by the time he got there it was night.",
        "He turned his house about and went the other way.",
    ]
    text = wrapped(paragraphs(2)) + "\n\n" + textwrap.indent("\n".join(verse), "    ")
    assert lines(text)[2:] == ["", *verse]


def test_verse_in_small_letters_keeps_its_lines():
    verse = [
        "slowly over the stones of the garden wall",
        "a snail is carrying the evening",
        "to a leaf on the far side of it",
        "in no hurry",
    ]
    assert lines("\n".join(verse)) == verse


def test_a_hanging_indent_still_hangs_at_another_width():
    text = "Snail, G. The walls of Kent, with maps\n    and a list of all the best leaves\n"
    text += "    on them."
    assert lines(text, 30) == [
        "Snail, G. The walls of Kent,",
        "  with maps and a list of all",
        "  the best leaves on them.",
    ]


def test_a_year_at_the_start_of_a_wrapped_line_is_no_item():
    text = (
        "The snail first came to the garden at the end of the wet summer of\n84. It has not left."
    )
    assert lines(wrapped(paragraphs(2)) + "\n\n" + text)[2:] == ["  " + text.replace("\n", " ")]


def test_wrapped_russian_is_joined():
    text = "Улитка ползёт по стене сада и никто её не видит. " * 8
    assert lines(textwrap.fill(text, 60)) == [text.strip()]


def test_no_break_spaces_break_before_words_do():
    assert lines("slow\xa0snails\xa0go\xa0far", 10) == ["slow", "snails go", "far"]
    assert lines("we saw Mr\xa0Snail", 10) == ["we saw", "Mr Snail"]


def test_invisible_characters_take_no_room():
    text = "Stop\u2060—\u2060now. Hair\u200aspace. Jo\u200dined. Hy\xadphen. r\u030c q\u0323"
    assert lines(text) == ["Stop--now. Hair space. Joined. Hyphen. ř q"]
    assert lines("a\u200d" * 8, 8) == ["a" * 8]


def test_positions_of_release_1_0_0_start_at_the_same_words():
    text = (
        "“Well…” said the snail—and paid 5€ for an œuf, soft\xadly, at the cafe\u0301 ™.\n\n"
        "1. A list of one thing that is\n   carried on.\n\n\n\nA verse here\nAnd\u2060there\n\n"
    )
    data = "".join(f"N{n} {text}" for n in range(40)).encode()
    for position, words in RELEASED_POSITIONS:
        assert pager(data, position).excerpt.startswith(words)


RELEASED_POSITIONS = [
    (67, "the caf"),
    (512, "an œuf"),
    (959, "and pai"),
    (1408, "said th"),
    (1835, "A verse"),
    (16737, "carried"),
    (17187, "one thi"),
    (17640, "1. A li"),
    (18092, "at the"),
    (33016, "an œuf"),
    (33466, "and pai"),
    (33918, "said th"),
    (34345, "A verse"),
    (34798, "carried"),
]
"""What the pager of that release gave as its position, and showed there."""


@pytest.mark.parametrize("name", FACES)
def test_a_book_face_loses_no_letter_and_stays_within_its_width(name):
    text = "\n\n".join(["# Улитка и το σαλιγκάρι, WWW mmm", *paragraphs(9), "“Ж—ж”… " * 40])
    book, face, shown = pager(text.encode()), BookFace(name), ""
    while True:
        for mark in book.marks(face, 130, 100):
            assert mark.x + len(b"".join(face.row(mark.content, 0))) // 2 <= 130
            shown += mark.painter.words(mark)
        if not book.turn():
            break
    assert shown.replace(" ", "") == "".join(text[2:].split())


def test_an_item_whose_marker_holds_an_unseen_character_is_set_in_a_book_face():
    marks = pager("\u2060) An item that wraps\n2. Two".encode()).marks(SMALLEST_FACE, 60, 90)
    assert b" ".join(mark.content for mark in marks) == b") An item that wraps 2. Two"


def test_a_page_is_painted_though_its_glyphs_had_to_make_room():
    face, pictures = BookFace(FACES[0]), []
    marks = pager("A snail, и улитка".encode()).marks(face, 130, 20)
    for others in [], range(0xC0, 0x180), range(0x391, 0x3A0):
        face.load(others)
        canvas = Canvas(0, 0, 130, 20)
        paint(canvas, marks, 0, 0)
        pictures.append(canvas.strips)
    assert any(pictures[0]) and pictures[0] == pictures[1] == pictures[2]


@pytest.mark.parametrize("name", ["book13", "book21"])
def test_a_page_painted_in_small_tiles_equals_one_painted_at_once(name):
    marks = pager(f"# Title\n\n{wrapped(paragraphs(3))}".encode()).marks(BookFace(name), 280, 150)
    whole, tiled = Frame(290, 160), Frame(290, 160)
    tiles = [(x, y, min(x + 56, 290), y + 16) for x in range(0, 290, 56) for y in range(0, 160, 16)]
    for frame, areas in (whole, [(0, 0, 290, 160)]), (tiled, tiles):
        for area in areas:
            canvas = Canvas(*area)
            paint(canvas, marks, 5, 3)
            frame.put(canvas)
    assert any(whole.bands[5]) and tiled.bands == whole.bands


def test_a_turn_after_reading_ahead_reads_nothing():
    opened = []
    data = wrapped(paragraphs()).encode()
    book = Pager(lambda: opened.append(1) or io.BytesIO(data), 0)
    font = sheet.font("6x10")
    for step in [1] * 20 + [-1] * 20:
        book.marks(font, 360, 170)
        book.read_ahead()
        opened.clear()
        assert book.turn(step) and book.marks(font, 360, 170) and not opened


def test_a_pager_that_is_set_aside_shows_its_page_without_reading_and_then_turns():
    opened = []
    data = wrapped(paragraphs()).encode()
    book = Pager(lambda: opened.append(1) or io.BytesIO(data), 0)
    for page in itertools.islice(pages(pager(data), 40, 9), 12):
        book.view(0, False)
        shown = page_of(book, 40, 9), book.percent
        book.set_aside()
        opened.clear()
        book.view(0, False)
        assert (page_of(book, 40, 9), book.percent) == shown and shown[0] == page and not opened
        assert book.turn() and opened


def test_a_section_is_set_again_whole_if_ram_ran_out_in_the_middle(monkeypatch):
    data = wrapped(paragraphs(9)).encode()
    wanted, real, calls = lines(data, 40), Setter.break_lines, itertools.count()

    def sometimes(*arguments):
        if next(calls) == 2:
            raise MemoryError
        real(*arguments)

    monkeypatch.setattr(Setter, "break_lines", sometimes)
    assert lines(data, 40) == wanted


def chapters_of(book):
    while (found := book.chapters()) is None:
        pass
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_chapters_are_found_by_their_headings(encoding, ending):
    headings = ["CHAPTER I.\nThe Wall", "Chapter Two", "III.", "Глава 4", "Epilogue"]
    decoys = ["Part of me wanted to stay.", "I. said he", "Book the tickets, he said."]
    texts = [text for heading in headings for text in (heading, *paragraphs(25), *decoys)]
    text = "\n\n".join(text if text in headings else textwrap.fill(text, 72) for text in texts)
    book = pager(text.replace("\n", ending).encode(encoding))
    found = chapters_of(book)
    assert [title for title, _ in found] == [heading.replace("\n", " ") for heading in headings]
    for title, position in found:
        book.go(position)
        assert title.startswith(page_of(book, 40, 3)[0].strip() or "no line")


def test_where_headings_are_marked_only_those_count():
    book = pager(b"# Title\n\nChapter 1\n\n## One\n\n# Two\n\n### Aside\n\n#hash tag\n\n")
    assert [title for title, _ in chapters_of(book)] == ["Title", "One", "Two"]


@given(st.lists(st.sampled_from([*"#-•1.) \n\n\n\xa0—\u200d\u0301жé", "Chapter", "word " * 9])))
def test_any_mix_of_markup_is_set_in_a_book_face_without_losing_a_word(pieces):
    text = "".join(pieces)
    book, shown = pager(text.encode()), ""
    for _, position in chapters_of(book):
        assert 0 <= position <= 4 * len(text)
    while True:
        shown += "".join(mark.content.decode() for mark in book.marks(SMALLEST_FACE, 60, 30))
        if not book.turn():
            break
    assert shown.count("word") == text.count("word")
