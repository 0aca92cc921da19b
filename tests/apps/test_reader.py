import textwrap

import pytest

from tests.support.apps import SCREENS, damaged, open_on, reopen_with
from tests.support.pixels import words

BOOK = "\r\n\r\n".join(
    textwrap.fill(" ".join(f"w{n}" for n in range(first, first + 50)), 70)
    for first in range(0, 5000, 50)
)
FILES = {"books/Long_tale.txt": BOOK, "another.TXT": BOOK.replace("w", "v")}


@pytest.fixture
def reader(boot):
    return lambda files=FILES: boot("reader", files=files)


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
    sim.press("back", "down", "ok", "ok", *["up"] * 5, "ok")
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
    sim.press("ok", "up", "back")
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
    sim.press("ok", "ok", *["up"] * 9, "ok")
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
    sim.press("ok", "ok", "up", "ok")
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
    for key in "ok", "ok", "back", "right":
        sim.press(key)
        assert sim.fits, sim.text
    assert "The end" in sim.text


@pytest.mark.parametrize("used_before", [False, True])
def test_a_500_kb_book_on_a_kept_drive_is_read_and_its_place_kept(boot, tmp_path, used_before):
    if used_before:
        boot(drive=tmp_path).close()
    (tmp_path / "long.txt").write_text("".join(f"Line number {n:06}.\n\n" for n in range(24_400)))
    sim = boot("reader", drive=tmp_path)
    sim.press("ok", "ok", *["up"] * 9, "ok", "right")
    page = sim.text
    assert "021946." in page
    sim.shut_down()
    again = boot("reader", drive=tmp_path)
    if again.text != page:
        again.press("ok")
    assert again.text == page
