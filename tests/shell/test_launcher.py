import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.drive.build import bundled_apps
from snail.shell import catalog
from tests.support.pixels import inked, words

NO_APPS = dict.fromkeys(bundled_apps())
HELLO = b'import snail\ndef draw():\n    snail.text("hello")\n'


def names(sim):
    return [name for name, _, _ in sim.shell.launcher.entries]


def test_apps_are_listed_by_name_with_settings_last(boot):
    files = {"apps/z.py": b"# name: apple\n", "apps/Mango.py": b"", "apps/4x4.py": b""}
    sim = boot(files=NO_APPS | files)
    assert sim.lines == ["Snailbox  1/4", "> apple", "Mango", "4x4", "Settings"]


def test_it_scrolls_wraps_at_a_press_and_stops_at_the_end_when_held(boot):
    sim = boot(files=NO_APPS | {f"apps/app{n}.py": HELLO for n in range(9)})
    sim.press(*["down"] * 4)
    assert sim.lines[1:] == ["app1", "app2", "app3", "> app4"]
    sim.hold("down", 2000)
    assert sim.lines[-1] == "> Settings"
    sim.press("down")
    assert sim.lines[1] == "> app0"
    sim.press("right")
    assert sim.lines[-1] == "> app4"


def test_it_returns_to_where_it_was_even_after_a_power_cut(boot):
    sim = boot(files=NO_APPS | {f"apps/app{n}.py": HELLO for n in range(9)})
    sim.press(*["down"] * 6, "up")
    before = sim.picture
    sim.press("ok", "back")
    assert sim.picture == before
    sim.reboot()
    assert "> app5" in sim.lines


def test_a_move_sends_as_much_with_a_hundred_apps_as_with_ten(boot):
    costs = []
    for count in 10, 100:
        sim = boot(files=NO_APPS | {f"apps/app{n:03}.py": HELLO for n in range(count)})
        sim.press("down")
        costs.append((len(sim.shell.screen.marks), sim.frame_cost[1] // 64))
    assert costs[0] == costs[1]


def test_an_app_dragged_onto_the_drive_appears_with_no_reset(boot):
    sim = boot()
    sim.copy({"apps/aardvark.py": HELLO})
    sim.press("ok")
    assert sim.lines == ["hello"]


@pytest.mark.parametrize(
    ("file", "source", "name"),
    [
        ("x.py", b"\xef\xbb\xbf# name: Fine\n" + HELLO, "Fine"),
        ("x.py", b"\xef\xbb\xbf" + HELLO, "x"),
        ("x.py", (b"# name: Fine\n" + HELLO).replace(b"\n", b"\r\n"), "Fine"),
        ("x.py", (b"# name: Fine\n" + HELLO).replace(b"\n", b"\r"), "Fine"),
        ("x.py", b"#!/usr/bin/env python\n\n#NAME :  Fine  \n" + HELLO, "Fine"),
        ("x.py", b"# name: Caf\xc3\xa9: 2\n" + HELLO, "Café: 2"),
        ("x.py", b"# name:\n" + HELLO + b"# name: Late", "x"),
        ("LOUD.PY", HELLO, "LOUD"),
        ("mon thé 2.py", HELLO, "mon thé 2"),
        ("snail.py", HELLO, "snail"),
        ("random.py", b"import random\nrandom.random()\n" + HELLO, "random"),
        ("settings.py", b"# name: Mine\n" + HELLO, "Mine"),
    ],
)
def test_an_app_runs_however_it_was_saved(boot, file, source, name):
    sim = boot(files=NO_APPS | {f"apps/{file}": source})
    assert sim.lines[1:] == [f"> {name}", "Settings"]
    sim.press("ok")
    assert sim.lines == ["hello"]


def test_what_computers_leave_lying_about_is_not_listed(boot):
    litter = "._a.py .DS_Store .a.py.swp a.py~ a.py.bak #a.py# .#a.py ~$a.py Thumbs.db __init__.py"
    files = {f"apps/{name}": b"\x00\x05\x16\x07\xff" for name in litter.split()}
    files |= {"apps/a.py": HELLO, "apps/folder.py/x": b"", "apps/__pycache__/a.pyc": b""}
    assert names(boot(files=NO_APPS | files)) == ["a", "Settings"]


def test_a_copy_of_an_app_is_told_apart_by_its_file(boot):
    files = dict.fromkeys(["apps/a.py", "apps/a - Copy.py"], b"# name: Dice\n")
    assert names(boot(files=NO_APPS | files)) == ["a - Copy", "Dice", "Settings"]


def test_with_no_apps_folder_it_says_what_to_do(boot):
    assert "Copy one into apps/" in words(boot(files=NO_APPS))


@pytest.mark.parametrize(
    ("icon", "art"),
    [("###########", None), ("bar", b"P1 11 1 " + b"1" * 11), ("Bar.PBM", b"P4 11 1\n\xff\xff")],
)
def test_an_icon_may_be_inline_or_a_picture(boot, icon, art):
    files = {"apps/a.py": HELLO, "apps/b.py": f"# icon: {icon}\n", "apps/art/bar.pbm": art}
    dots = inked(boot(files=NO_APPS | files))
    assert {(x, y) for x, y in dots if x < 14 and 28 < y < 41} == {(x, 37) for x in range(2, 13)}


@pytest.mark.parametrize("art", [None, b"P4 11 11\n\xff", b"P1 1 2 1 x", b"P1 99 1 " + b"1" * 99])
def test_an_icon_that_cannot_be_shown_gives_the_snail_and_a_reason(boot, art):
    sim = boot(files=NO_APPS | {"apps/a.py": "# icon: bar\n", "apps/art/bar.pbm": art})
    assert sim.picture == boot(files=NO_APPS | {"apps/a.py": ""}).picture
    assert "The icon bar" in sim.console


@pytest.mark.parametrize("name", ["billy", "BILLY.py", "Billy"])
def test_snail_start_opens_an_app_and_back_leads_to_the_launcher(boot, name):
    sim = boot(settings={"SNAIL_START": name})
    assert sim.app == "billy"
    sim.press("back")
    assert "> Billy" in sim.lines


def test_snail_start_with_an_unknown_app_says_so(boot):
    assert "names nope, which is not in apps/" in words(boot(settings={"SNAIL_START": "nope"}))


@given(st.one_of(st.binary(), st.text("#: \r\nnameé\ufeff").map(str.encode)))
def test_any_bytes_give_a_header_of_single_lines(start):
    assert all("\n" not in value and "\r" not in value for value in catalog.header(start).values())


@given(st.text(st.characters(categories=["L", "N", "P"]), min_size=1), st.binary())
def test_a_name_is_read_whatever_follows(name, rest):
    assert catalog.header(f"# name: {name}\n".encode() + rest)[b"name"] == name
