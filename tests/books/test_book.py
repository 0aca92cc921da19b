import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.books import epub as epub_reader
from host_sim.books.book import Book
from host_sim.commands.book import book
from host_sim.drive import folder, names
from host_sim.errors import UserError
from tests.books.epubs import NAV, ONE, PACKAGE, PARTS, encrypting, epub
from tests.support.books import lines
from tests.support.dialogs import pick
from tests.usb.fat_drive import new_files

ON_THE_DRIVE = "books/The Wall - A Climb.txt"


@pytest.fixture(autouse=True)
def no_real_drives(monkeypatch, tmp_path):
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [])
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr("os.fsync", lambda handle: None)


@pytest.fixture
def add(tmp_path):
    (tmp_path / "drive").mkdir()

    def run(data, name="in.epub", **options):
        (tmp_path / name).write_bytes(data)
        book(tmp_path / name, **{"drive": tmp_path / "drive"} | options)
        return {path.name: path.read_text("utf-8") for path in tmp_path.glob("*/books/*")}

    return run


def test_an_epub_is_read_on_the_simulator_with_its_title_and_chapters(add, boot, tmp_path):
    add(epub())
    sim = boot("reader", "eink42", drive=tmp_path / "drive")
    assert sim.lines[1] == "> The Wall - A Climb"
    sim.press("ok")
    assert sim.lines[1:] == [
        "The Wall: A Climb", "G. Snail", "The Foot", "It was a long way up & wet.",
        "# of legs: one.", "Slow and sure", "and slower still", "1. Climb.", "2. Rest.",
        "Nearly.", "The Top", "Улитка дома.",
    ]  # fmt: skip
    sim.press("ok")
    pick(sim, "Chapters")
    assert sim.shell.stack[-1].options == ["The Wall: A Climb", "The Foot", "The Top"]


@pytest.mark.parametrize(
    ("changes", "chapters"),
    [
        ({"OPS/nav.xhtml": None}, ["Below", "Above"]),
        ({"OPS/nav.xhtml": None, "OPS/toc.ncx": None}, ["The Foot", "The Top"]),
        (encrypting("OPS/fonts/a.otf"), ["The Foot", "The Top"]),
    ],
    ids=["EPUB 2", "no contents", "an obfuscated font"],
)
def test_chapters_come_from_the_contents_or_else_the_headings(add, changes, chapters):
    (text,) = add(epub(changes)).values()
    assert Book("", text).chapters()[1:] == chapters


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            '<div class="linegroup"><div>Up the wall</div><div>he went</div></div>'
            '<div class="linegroup"><div>And down</div></div>',
            "Up the wall  \nhe went\n\nAnd down",
        ),
        ('<div class="poem"><p>Up<br/>he</p><p>went<br/>on</p></div>', "Up  \nhe\n\nwent  \non"),
        ('<p><span>Up</span><br/><span class="i1">he</span><br/>went</p>', "Up  \n  he  \nwent"),
        ('<p>Up he went,<span class="lnum">40</span></p>', "Up he went,"),
        ('<p>Slime<a epub:type="noteref" href="#n">8</a> dries</p>', "Slime[8] dries"),
        ('<p>Slime<sup><a href="#n">8</a></sup></p>', "Slime[8]"),
        ("<p>The 1<sup>st</sup> of 10<sup>6</sup></p>", "The 1st of 10^6"),
        ('<p>A note. <a epub:type="backlink" href="#r">↩</a></p>', "A note."),
        ("<p>Mr ⸺ is ≤ 3</p>", "Mr —— is <= 3"),
        ('<p><img alt="S"/>nails <img alt="A wall"/>climb</p>', "Snails climb"),
        (
            '<nav epub:type="toc"><ol><li>1. Up<ol><li>Rain</li></ol></li></ol></nav>'
            '<nav epub:type="page-list"><ol><li>xii</li></ol></nav><ol><li>Go</li></ol>',
            "1. Up  \n  Rain\n\n1. Go",
        ),
        ("<epub:case>H O H</epub:case><epub:default>Water</epub:default>", "Water"),
        ("<math><mi>x</mi><annotation>$x$</annotation></math>", "x"),
        ('<!DOCTYPE html [ <!ENTITY a "b"> ]><p>Up</p>', "Up"),
    ],
)
def test_markup_that_publishers_use_reads_as_it_was_meant(add, markup, text):
    (whole,) = add(epub({"OPS/text/one.xhtml": markup})).values()
    assert whole.partition("# The Foot\n\n")[2].partition("\n\nNearly.")[0] == text


def test_a_part_that_is_no_document_gives_way_to_its_fallback(add):
    others = '<item id="j" href="a.json" fallback="a"/><item id="k" href="k.png" fallback="k"/>'
    package = PACKAGE.replace("</manifest>", others + "</manifest>")
    package = package.replace(
        '<itemref idref="a"/>', '<itemref idref="j"/><itemref idref="k"/>' * 2
    )
    (text,) = add(epub({"OPS/book.opf": package})).values()
    assert text.count("It was a long way") == 1


@pytest.mark.parametrize(
    ("label", "chapters"),
    [('<img alt="A foot"/>', ["A foot", "The Top"]), ("The Wall: A Climb", ["The Top"])],
    ids=["a picture", "the title again"],
)
def test_odd_labels_in_the_contents(add, label, chapters):
    (text,) = add(epub({"OPS/nav.xhtml": NAV.replace("The Foot", label)})).values()
    assert Book("", text).chapters()[1:] == chapters


@pytest.mark.parametrize(("parts", "last", "count"), [(20, "Part 19", 21), (2, "Poem 1.199", 137)])
def test_a_book_of_too_many_chapters_lists_some_up_to_its_end(add, parts, last, count):
    page = "".join(
        f"<h1>Part {part}</h1>"
        + "".join(f"<h2>Poem {part}.{poem}</h2><p>Rain.</p>" for poem in range(400 // parts))
        for part in range(parts)
    )
    changes = {"OPS/nav.xhtml": None, "OPS/toc.ncx": None, "OPS/text/part 2.xhtml": ""}
    (text,) = add(epub(changes | {"OPS/text/one.xhtml": page})).values()
    chapters = Book("", text).chapters()
    assert (chapters[-1], len(chapters), text.count("# Poem")) == (last, count, 400)


@pytest.mark.parametrize(
    ("data", "name", "says"),
    [
        (epub(encrypting("OPS/text/one.xhtml")), "a.epub", "locked with DRM"),
        (epub()[:-200], "a.epub", "broken EPUB"),
        (b"", "a.epub", "broken EPUB"),
        (epub({"OPS/text/one.xhtml": None}), "a.epub", "one.xhtml is missing"),
        (epub({"META-INF/container.xml": None}), "a.docx", "no EPUB"),
        (epub({"OPS/text/one.xhtml": " " * (33 << 20)}), "a.epub", "over 32 MB"),
        (epub({name: "<img/>" for name in PARTS if "text/" in name}), "a.epub", "only pictures"),
        (b"%PDF-1.7", "a.pdf", "is a PDF"),
        (bytes(range(256)) * 9, "a.txt", "neither text nor|in doubt"),
        (b" \r\n", "a.txt", "is empty"),
        ("蝸牛が壁を登る。".encode(), "a.txt", "only Latin, Greek and Cyrillic"),
        ("Večer je tu.".encode("cp1250"), "a.txt", "--encoding windows-1250 for 'Večer je tu.'"),
        (b"word " * (1500 << 10), "a.txt", "too full"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_and_nothing_is_written(add, tmp_path, data, name, says):
    with pytest.raises(UserError, match=says):
        add(data, name)
    assert not any((tmp_path / "drive").iterdir())


def test_a_mistyped_drive_is_refused(add, tmp_path):
    with pytest.raises(UserError, match="no folder"):
        add(epub(), drive=tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_text_file_becomes_utf_8_under_its_own_title(add, encoding):
    text = "Title: Улитка\n\nУлитка медленно ползёт по стене, и никто этого не замечает.\n"
    assert add(text.replace("\n", "\r\n").encode(encoding), "pg1.txt") == {"Улитка.txt": text}


def test_letters_that_the_fonts_lack_lose_their_accents(add):
    (text,) = add("Ốc sên ở Việt Nam".encode(), "a.txt").values()
    assert lines(text) == ["Ôc sên o Viet Nam"]


def test_with_no_board_it_goes_to_the_simulator(add):
    add(epub(), drive=None)
    assert (folder.default_path() / ON_THE_DRIVE).is_file()


def test_a_board_keeps_a_book_that_is_replaced_and_refuses_one_too_large(
    add, tmp_path, monkeypatch
):
    for name, data in (new_files() | {ON_THE_DRIVE: b"mine"}).items():
        (tmp_path / "drive" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "drive" / name).write_bytes(data)
    add(epub())
    assert (tmp_path / "drive/backup" / ON_THE_DRIVE).read_bytes() == b"mine"
    monkeypatch.setattr("host_sim.usb.drive.Drive.space", lambda drive: (300 << 10, 512))
    with pytest.raises(UserError, match="too full: .* 300 KB is free"):
        add(b"word " * 80_000, "long.txt")


@given(st.text())
def test_any_title_makes_a_name_that_a_drive_holds_and_the_shelf_lists(title):
    _, name = Book(title, "").path.split("/")
    assert not names.fault_of(name) and name[0] not in ".~#$"


@given(st.sampled_from(list(PARTS)), st.integers(0, len(ONE)), st.text('<>/&"a #', max_size=9))
def test_any_damage_to_a_part_gives_a_book_or_a_refusal(tmp_path_factory, name, at, junk):
    path = tmp_path_factory.getbasetemp() / "damaged.epub"
    path.write_bytes(epub({name: PARTS[name][:at] + junk + PARTS[name][at + 5 :]}))
    with contextlib.suppress(UserError):
        assert epub_reader.read(path).text.startswith("# ")
