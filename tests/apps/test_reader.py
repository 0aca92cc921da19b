import textwrap

import pytest

from tests.support.apps import SCREENS, damaged, open_on, reopen_with
from tests.support.dialogs import pick
from tests.support.pixels import words

BOOK = "\r\n\r\n".join(
    textwrap.fill(" ".join(f"w{n}" for n in range(first, first + 50)), 70)
    for first in range(0, 5000, 50)
)
FILES = {"books/Long_tale.txt": BOOK, "another.TXT": BOOK.replace("w", "v")}


@pytest.fixture
def reader(boot):
    return lambda files=FILES, panel=None: boot("reader", panel, files=files)


def menu(sim, *options):
    sim.press("ok")
    for option in options:
        pick(sim, option)


def jump(sim, tens):
    menu(sim, "Go to...")
    sim.press(*["up"] * tens, "ok")


def test_with_no_book_it_says_how_to_add_one(reader):
    sim = reader({"boot_out.txt": "Adafruit CircuitPython", "._mac.txt": "x"})
    sim.press("ok", "down")
    assert "copy a .txt file to CIRCUITPY" in words(sim)


def test_the_shelf_has_the_books_of_the_root_and_of_books(reader):
    sim = reader(FILES | {"boot_out.txt": "x", "books/cover.jpg": "x", "other/z.txt": "x"})
    assert sim.lines[:-1] == ["Books  1 of 2", "> another", "Long tale"]


def test_it_pages_back_through_the_same_pages_even_after_a_power_cut(reader):
    sim, pictures = reader(), []
    sim.press("down", "ok")
    for _ in range(60):
        pictures.append(sim.picture)
        sim.press("right")
    sim.reboot()
    sim.press("ok")
    for picture in reversed(pictures):
        sim.press("left")
        assert sim.picture == picture
    assert sim.lines[1].startswith("w0 w1 w2")


def test_each_book_keeps_its_own_place(reader):
    sim = reader()
    sim.press("ok", "right", "right")
    first = sim.text
    sim.press("back", "down", "ok")
    jump(sim, 5)
    second = sim.text
    assert sim.lines[0] == "Long tale  50%"
    sim.reboot()
    assert "> Long tale  50%" in sim.lines
    sim.press("ok")
    assert sim.text == second
    sim.press("back", "up", "ok")
    assert sim.text == first


def test_a_jump_can_be_called_off(reader):
    sim = reader()
    sim.press("ok", "right")
    before = sim.picture
    menu(sim, "Go to...")
    sim.press("up", "back")
    assert sim.picture == before


def test_the_last_page_is_followed_by_the_end(reader):
    sim = reader({"note.txt": "Caf\xe9 at nine.".encode("cp1252")})
    sim.press("ok")
    assert sim.lines[1] == "Café at nine."
    sim.press("right")
    assert "The end" in sim.text
    sim.press("ok")
    assert "> note  100%" in sim.lines


def test_a_book_that_was_replaced_by_a_shorter_one_opens_at_its_end(reader):
    sim = reader()
    sim.press("ok")
    jump(sim, 9)
    sim.copy({"another.TXT": "All gone."})
    sim.press("ok")
    assert sim.lines[1] == "All gone."


def test_a_folder_named_like_a_book_is_explained(reader):
    sim = reader({"odd.txt/inside": "x"})
    sim.press("ok")
    assert "Cannot open it" in sim.text


def test_a_long_shelf_scrolls_and_its_bookmarks_fit_in_a_save(reader):
    sim = reader({f"books/{n:02d} {'long ' * 20}.txt": "x" for n in range(45)})
    for _ in range(44):
        sim.press("ok", "right", "ok", "down")
    assert any(line.startswith("> 44 long") for line in sim.lines)
    assert sim.blob().count(";") == 40


def test_it_survives_any_damage_to_its_save(reader):
    sim = reader()
    sim.press("ok")
    jump(sim, 1)
    for blob in damaged(sim.blob() + "1f 0 0;"):
        reopen_with(sim, "reader", blob)
        sim.press("ok", "right")
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("1f 0 0;2e 4")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_every_screen_fits(boot, panel, large):
    sim = open_on(boot, "reader", panel, large)
    assert sim.fits, sim.text
    sim.copy({"a.txt": "Short."})
    for key in "ok", "ok", "ok", "ok", "back", "ok", "up", "ok", "down", "ok", "right":
        sim.press(key)
        assert sim.fits, sim.text
    assert "The end" in sim.text


@pytest.mark.parametrize("used_before", [False, True])
def test_a_500_kb_book_on_a_kept_drive_is_read_and_its_place_kept(boot, tmp_path, used_before):
    if used_before:
        boot(drive=tmp_path).close()
    (tmp_path / "long.txt").write_text("".join(f"Line number {n:06}.\n\n" for n in range(24_400)))
    sim = boot("reader", drive=tmp_path)
    sim.press("ok")
    jump(sim, 9)
    sim.press("right")
    page = sim.text
    assert "021948." in page
    sim.shut_down()
    again = boot("reader", drive=tmp_path)
    if again.text != page:
        again.press("ok")
    assert again.text == page


def test_the_shelf_counts_as_people_do_and_has_books_in_subfolders(reader):
    names = ["Part_10", "Part_2", "Part_1", "attic/old/deep", "shelf/nested"]
    sim = reader({f"books/{name}.txt": f"This is {name}." for name in names}, "eink42")
    assert sim.lines[1:-1] == ["> attic/old/deep", "Part 1", "Part 2", "Part 10", "shelf/nested"]
    sim.press("up", "ok")
    assert sim.lines == ["nested  0%", "This is shelf/nested."]


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_two_volumes_of_a_long_title_can_be_told_apart(boot, panel, large):
    sim = open_on(boot, "reader", panel, large)
    title = "books/The_Slow_Crossing_of_the_Garden_Path_volume_"
    sim.copy({title + "one.txt": "1", title + "two.txt": "2"})
    assert sim.lines[1].endswith("one") and sim.lines[2].endswith("two")


SCRIPTS = "Šnek přelézá zeď. Ślimak je liść. Улитка спит. Το σαλιγκάρι τρώει."
CZECH = "Šnek přelézá zeď a večer už odpočívá v měkké trávě."


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        ("Stop\u2060—\u2060now. Hair\u200aspace. Jo\u200din.", "Stop—now. Hair space. Join."),
        (SCRIPTS, SCRIPTS),
        (SCRIPTS.encode("utf-16"), SCRIPTS),
        (CZECH.encode("cp1250"), CZECH),
        ("Улитка спит на стене.".encode("cp1251"), "Улитка спит на стене."),
        ("Un thé à côté. ".encode() + b"\x92" + " Déjà.".encode(), "Un thé à côté. ’ Déjà."),
        ("\xa0".join(["unbroken", "words"] * 5), " ".join(["unbroken", "words"] * 5)),
    ],
)
def test_a_book_shows_its_own_words(reader, data, shown):
    sim = reader({"a.txt": data}, "eink154")
    sim.press("ok")
    assert " ".join(sim.lines[1:]) == shown


def test_a_doubtful_encoding_is_asked_about_once(reader):
    sim = reader({"a.txt": "Večer je tu.".encode("cp1250")}, "eink29")
    sim.press("ok")
    assert "Which reads right?" in sim.text
    pick(sim, "Večer je tu. (windows-1250)")
    assert sim.lines[1:] == ["Večer je tu."]
    sim.reboot()
    sim.press("ok")
    assert sim.lines[1:] == ["Večer je tu."]
    menu(sim, "Encoding", "Veèer je tu. (windows-1252)")
    assert sim.lines[1:] == ["Veèer je tu."]


def test_wrapped_verse_and_list_items_are_indented(reader):
    verse = "The snail went out along the wall to see what was there\nAnd then came home"
    items = "1. Find a leaf, and be quite sure that it is\n   green and not brown.\n2. Eat."
    sim = reader({"a.txt": f"{verse}\n\n{items}"}, "eink42")
    sim.press("ok")
    marks = [mark for mark in sim.shell.screen.marks if mark.content][2:]
    assert [mark.x > marks[0].x for mark in marks] == [False, True, False, False, True, False]
    assert " ".join(sim.lines[-3:-1]) == " ".join(items.split()[:-2])


PROSE = (
    "The snail had been on the wall since the morning, and it was in no hurry to get down. " * 60
)


def test_the_three_sizes_go_up_to_a_paperbacks_line_and_the_choice_lasts(reader):
    sim = reader({"a.txt": PROSE}, "eink42")
    sim.press("ok")
    lengths = []
    for size in "Large", "Medium", "Small":
        menu(sim, "Text size", size)
        lengths.append(sum(map(len, sim.lines[1:11])) / 10)
    assert lengths[0] < lengths[1] < 55 <= lengths[2] <= 65
    page = sim.picture
    sim.reboot()
    sim.press("ok")
    assert sim.picture == page


@pytest.mark.parametrize("panel", ["eink29", "eink213", "eink154", "eink42"])
def test_lines_of_the_usual_size_lie_on_the_frames_bands_under_the_status(reader, panel):
    sim = reader({"a.txt": "É" + PROSE}, panel)
    sim.press("ok")
    for key in "right", "left":
        sim.press(key)
        status, _, *lines = sim.shell.screen.marks
        assert {mark.y % 16 for mark in lines} == {0} and lines[0].y >= status.y + status.height
    turned_to = sim.picture
    sim.press("ok", "back")
    assert sim.picture == turned_to


def test_prose_is_justified(reader):
    sim = reader({"a.txt": PROSE}, "eink42")
    sim.press("ok")
    ink = sim.picture.convert("L").point(lambda value: 255 - value)
    for mark in sim.shell.screen.marks[2:12]:
        right = ink.crop((0, mark.y, ink.width, mark.y + mark.height)).getbbox()[2]
        assert mark.x + mark.width - 3 <= right <= mark.x + mark.width


def test_a_chapter_is_chosen_from_a_list_and_the_jump_can_be_undone(reader):
    sim = reader({"a.txt": "".join(f"Chapter {n}\n\n{PROSE * 4}\n\n" for n in range(1, 6))})
    sim.press("ok", "right", "right")
    before = sim.picture
    menu(sim, "Chapters")
    sim.wait(200)
    assert sim.lines[1:3] == ["> Chapter 1", "Chapter 2"]
    pick(sim, "Chapter 4")
    assert sim.lines[1] == "Chapter 4"
    menu(sim, "Back to 0%")
    assert sim.picture == before
    menu(sim, "Chapters", "Chapter 3")
    menu(sim, "Chapters")
    assert "> Chapter 3" in sim.lines


def test_bookmarks_last_and_can_be_removed(reader):
    sim = reader()
    sim.press("ok")
    jump(sim, 3)
    menu(sim, "Add bookmark")
    marked, first_word = sim.picture, sim.lines[1].split()[0]
    assert sim.lines[0] == "another  ▼ 30%"
    jump(sim, 2)
    sim.reboot()
    sim.press("ok")
    menu(sim, "Bookmarks")
    assert sim.lines[1].startswith(f"> {first_word} ") and sim.lines[1].endswith("30%")
    sim.press("ok")
    assert sim.picture == marked
    menu(sim, "Remove bookmark")
    sim.press("ok")
    assert "Bookmarks" not in sim.shell.stack[-1].options


def test_an_eleventh_bookmark_asks_which_to_replace(reader):
    sim = reader()
    sim.press("ok")
    for _ in range(11):
        sim.press("right")
        menu(sim, "Add bookmark")
    assert "Replace which?" in sim.text
    sim.press("ok")
    assert "▼" in sim.lines[0] and len(sim.globals["bookmarks"]()) == 10


def test_when_nothing_more_can_be_remembered_it_offers_to_forget_deleted_books(reader):
    sim = reader()
    sim.press("ok")
    for number in range(16):
        sim.globals["kept"][f"{number:x} bookmarks"] = "x" * 1010
    menu(sim, "Add bookmark")
    pick(sim, "Drop those of deleted books")
    menu(sim, "Add bookmark")
    assert "▼" in sim.lines[0]


def test_an_epub_on_the_drive_says_how_to_add_it(reader):
    sim = reader({"books/novel.epub": b"PK"})
    sim.press("ok")
    assert "snail book FILE" in words(sim)


def test_holding_a_button_turns_many_pages(reader):
    sim = reader(panel="eink29")
    sim.press("ok")
    sim.hold("right", 12_000)
    assert sim.app == "reader" and sim.globals["book"].percent > 10
