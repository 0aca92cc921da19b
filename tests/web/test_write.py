"""Writing: the editor, its help, errors, files, and that work is kept."""

import io
import re
import zipfile

from PIL import Image, ImageDraw
from playwright.sync_api import expect

import snail
from host_sim.devices.catalog import LAYOUTS
from host_sim.drive import apps
from host_sim.pictures import sizes
from host_sim.testing import Simulator
from host_sim.web import api_help
from tests.web.visitor import app


def saying(words):
    return f"def draw():\n    snail.text({words!r})\n"


def test_the_help_covers_the_whole_api_and_none_of_its_workings():
    described = api_help.describe()
    calls = {name: it for name, it in vars(snail).items() if callable(it) and name[0] != "_"}
    entries = {it["name"]: it for it in described["snail"]}
    assert entries.keys() >= {*calls, "compact"}
    assert all(entries[name]["doc"].split() == it.__doc__.split() for name, it in calls.items())
    assert entries["bar"]["signature"] == "(value: float, maximum: float)"
    grid = {it["name"] for it in described["Grid"]}
    assert {"clear", "cursor"} <= grid and "paint" not in grid
    assert "Game" in {it["name"] for it in described["arcade"]}


def test_it_reruns_as_you_type_and_marks_an_errors_line(visit):
    visitor = visit("#write")
    page = visitor.page
    visitor.sees("Rolls 0")
    visitor.write(saying("hello"))
    visitor.sees("hello")

    visitor.write("def draw():\n    print('before')\n    snail.text(nothing)\n")
    expect(page.locator("#problem")).to_contain_text("Line 4NameError")
    expect(page.locator(".cm-lintRange-error")).to_have_text("snail.text(nothing)")
    expect(page.locator("#printed")).to_contain_text("before")
    visitor.sees("my_app.py line 4")

    visitor.write("x = 1\ny = = 2\n")
    expect(page.locator("#problem")).to_contain_text("Line 3SyntaxError")
    visitor.write(saying("mended"))
    visitor.sees("mended")
    expect(page.locator("#problem")).to_be_empty()
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)


def test_completion_and_help(visit):
    visitor = visit("#write")
    page = visitor.page
    visitor.write("field = snail.grid()\n")
    page.keyboard.type("snail.stat")
    expect(page.locator(".cm-completionInfo")).to_contain_text("status(left: str, right: str")
    page.get_by_role("option", name="status").click()
    page.keyboard.type("\nfield.cur")
    expect(page.get_by_role("option", name="cursor")).to_be_visible()
    expect(page.locator(".cm-line").nth(2)).to_have_text("snail.status")

    page.keyboard.press("Escape")
    page.locator(".cm-line span", has_text="grid").hover()
    expect(page.locator(".cm-tooltip-hover")).to_contain_text("A board of tiles")

    page.get_by_text("API reference").click()
    page.get_by_label("Search the API").fill("gauge")
    expect(page.locator("#reference .help")).to_have_text([re.compile("snail.bar")])


def test_an_endless_loop_is_ended_and_the_page_goes_on(visit):
    visitor = visit("#write")
    page = visitor.page
    visitor.write("def draw():\n    while True:\n        print('again')\n")
    expect(page.locator("#status")).to_contain_text("has not returned")
    expect(page.locator("#problem")).to_contain_text("ran for 8 s without returning")
    visitor.sees("watchdog")  # the firmware's own report, after its restart
    assert 0 < len(page.locator("#printed").inner_text()) <= 20_000
    visitor.write(saying("mended"))
    visitor.sees("mended")
    expect(page.locator("#status")).to_be_empty()


def test_runaway_memory_files_and_recursion_are_ended(visit):
    visitor = visit("#write")
    problem = visitor.page.locator("#problem")
    visitor.write("kept = []\nwhile True:\n    kept.append(bytearray(9000))\n")
    expect(problem).to_contain_text("Line 4MemoryError: the memory ran out")
    visitor.write("def draw():\n    draw()\n")
    expect(problem).to_contain_text("Line 3RuntimeError")
    visitor.write(
        "text = 'x' * 9000\nfile = open('/big', 'w')\nwhile True:\n    file.write(text)\n"
    )
    expect(problem).to_contain_text("Line 5OSError")
    visitor.write("text = 'x'\nwhile True:\n    text += text\n")
    expect(problem).to_contain_text("Line 4MemoryError")
    visitor.write(saying("mended"))
    visitor.sees("mended")


def test_garbage_is_collected_between_turns(visit):
    visitor = visit("#write")
    source = """
        made = 0
        def start():
            snail.every(1)
        def tick():
            global made
            made += len(bytearray(500_000))
        def draw():
            snail.text("done" if made > 100_000_000 else "working")
    """
    visitor.write(source)
    visitor.sees("done")


def test_work_survives_a_reload_a_closed_tab_and_a_second_tab(visit):
    visitor = visit("#write")
    visitor.write(saying("first"))
    visitor.page.reload()  # at once, before even the rerun
    visitor.sees("first")

    other = visitor.another_tab("#write")
    other.write(saying("second"))
    other.page.close()
    expect(visitor.page.locator(".cm-content")).to_contain_text("second")
    visitor.page.close()
    visitor.another_tab("#write").sees("second")


def test_storage_that_is_full_is_reported_and_the_work_can_be_downloaded(visit):
    visitor = visit("#write")
    visitor.sees("Rolls 0")
    visitor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    visitor.write(saying("unstored"))
    expect(visitor.page.get_by_role("alert")).to_contain_text("Download the app")
    assert visitor.download("Download") == ("my_app.py", app(saying("unstored")).encode())


def test_a_bundled_app_is_a_start_with_its_pictures_and_can_be_renamed_and_deleted(visit):
    visitor = visit()
    page = visitor.page
    page.get_by_label("Edit a copy of Billy").click()
    visitor.sees("$500")
    name, packed = visitor.download("Download")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        files = {f"apps/{path}": archive.read(path) for path in archive.namelist()}
    assert (name, files) == ("billy.zip", apps.files_of(apps.locate("billy")))

    page.get_by_label("Start another app").select_option("/new")
    visitor.sees("Rolls 0")
    for wanted, answer in ("BILLY", "already have"), ("../code", "A file name has"), ("dice", ""):
        visitor.click("Rename")
        page.get_by_label("File name").fill(wanted)
        page.keyboard.press("Enter")
        if answer:
            visitor.is_told(answer)
            visitor.click("Close")
    expect(page.locator("#drafts option")).to_have_text(["billy.py", "dice.py"])
    visitor.click("Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    visitor.sees("$500")
    expect(page.locator("#drafts option")).to_have_text(["billy.py"])


def test_a_picture_and_a_data_file_reach_the_app(visit):
    photo = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(photo).rectangle((0, 0, 199, 299), "black")
    png = io.BytesIO()
    photo.save(png, "PNG")
    source = """
        def draw():
            snail.image("my-cat")
            snail.small(snail.open(snail.own("words.txt")).read())
    """
    visitor = visit("#write")
    visitor.write(source)
    visitor.add_file("My Cat.png", png.getvalue(), "image/png")
    expect(visitor.page.locator("#toast")).to_contain_text('snail.image("my-cat")')
    visitor.add_file("words.txt", "naïve".encode())
    visitor.sees("naïve")

    with zipfile.ZipFile(io.BytesIO(visitor.download("Download")[1])) as archive:
        files = {f"apps/{path}": archive.read(path) for path in archive.namelist()}
    pictures = [Image.open(io.BytesIO(data)) for path, data in files.items() if "/art/" in path]
    assert sorted(it.size for it in pictures) == sizes.for_screens(photo.size, LAYOUTS)
    assert all((it.getpixel((1, 1)), it.getpixel((it.width - 2, 1))) == (0, 255) for it in pictures)
    with Simulator("my_app", files=files) as sim:
        visitor.shows(sim.picture)

    for name, data, kind, answer in [
        ("broken.png", b"not a picture", "image/png", "cannot be read as a picture"),
        ("large.bin", bytes(300_000), "application/octet-stream", "the limit is 256 KB"),
        ("WORDS.txt", b"", "text/plain", "ignores case"),
    ]:
        visitor.add_file(name, data, kind)
        visitor.is_told(answer)
        visitor.click("Close")
