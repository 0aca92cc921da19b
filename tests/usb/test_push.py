"""`snail push`, and copying an app with no tool."""

from types import SimpleNamespace

import pytest

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive.build import bundled_apps, release
from host_sim.usb import push as pushing
from host_sim.usb.board import identify
from host_sim.usb.change import NOTE

APP = b'# name: Cat\nimport snail\ndef draw():\n    snail.image("cat")\n'
DOT = b"P1 1 1 1"


@pytest.fixture
def drive(folder_board, snail_command):
    path = folder_board()
    (path / "code.py").unlink()  # or it would be backed up
    snail_command("install", "--drive", path)
    return path


@pytest.fixture
def app(tmp_path):
    (tmp_path / "art").mkdir()
    for name in "cat-1.pbm", "._cat-1.pbm", "dog-1.pbm":
        (tmp_path / "art" / name).write_bytes(DOT)
    (tmp_path / "cat.py").write_bytes(APP)
    return tmp_path / "cat.py"


@pytest.fixture
def push(snail_command, drive):
    return lambda *arguments: snail_command("push", "--drive", drive, *arguments)


def test_an_app_is_linted_and_brings_its_pictures(push, app, drive, contents):
    before = contents(drive)
    code, output, _ = push(app)
    assert code == 0 and "Linting cat.py for oled" in output and "2 files" in output
    added = dict(contents(drive).items() - before.items())
    del added[".snail-pushed.json"]
    assert added == {"apps/cat.py": APP, "apps/art/cat-1.pbm": DOT}
    assert "already has cat.py" in push(app, "--force")[1]


def test_a_failure_of_lint_stops_the_push_unless_forced(push, app, drive, contents):
    app.write_text("def draw():\n    1 / 0\n")
    before = contents(drive)
    code, output, error = push(app)
    assert code == 1 and "ZeroDivisionError" in output and "cat.py, or use --force" in error
    assert contents(drive) == before
    assert push(app, "--force")[0] == 0 and (drive / "apps/cat.py").exists()


def test_every_app_must_pass_for_the_boards_panel(push, app, drive, folder_board, monkeypatch):
    asked = []

    def lint(path, panels, progress, board):
        asked.append(panels)
        return SimpleNamespace(warnings=[], ok=path == app, text=str)

    monkeypatch.setattr("host_sim.lint.lint", lint)
    (drive / "settings.toml").write_text('SNAIL_PANEL = "eink42"')
    assert push(app, "billy")[0] == 1 and not (drive / "apps/cat.py").exists()
    (drive / "settings.toml").write_text('SNAIL_PANEL = "crt"')
    assert "no known panel: crt" in push(app)[2]
    folder_board(board_id=HANDHELDS["picosystem"].board_id)
    assert push(app)[0] == 0
    assert asked == [["eink42"], ["eink42"], ["picosystem"]]


def test_only_what_was_edited_on_the_drive_is_backed_up(push, app, drive, contents):
    for edit in b"", b"# again\n":
        app.write_bytes(APP + edit)
        push(app, "--force")
    assert not (drive / "backup").exists()
    for name in "cat", "billy":
        (drive / f"apps/{name}.py").write_bytes(b"edited")
    push(app, "billy", "--force")
    assert contents(drive / "backup") == {"apps/cat.py": b"edited", "apps/billy.py": b"edited"}
    assert (drive / "apps/billy.py").read_bytes() == bundled_apps()["apps/billy.py"]


def test_a_pushed_copy_of_a_bundled_app_survives_an_install(push, app, drive, snail_command):
    push(app.rename(app.with_name("Billy.py")), "--force")
    snail_command("install", "--drive", drive)
    assert [path.read_bytes() for path in drive.glob("apps/[bB]illy.py")] == [APP]


def test_old_sizes_of_a_picture_go(push, app, drive):
    push(app, "--force")
    (drive / "apps/art/cat-nap-1.pbm").write_bytes(DOT)
    (app.parent / "art/cat-1.pbm").rename(app.parent / "art/cat-2.pbm")
    push(app, "--force")
    assert {path.name for path in drive.glob("apps/art/cat*")} == {"cat-2.pbm", "cat-nap-1.pbm"}


def test_refusals(push, app, drive, snail_command, folder_board):
    (app.parent / "art/CAT.py").write_bytes(b"another")
    assert "Two different files" in push(app, app.parent / "art/CAT.py")[2]
    assert "cannot use the name" in push(app.rename(app.with_name("__cat.py")))[2]
    assert "no app nothing" in push("nothing")[2]
    assert "install` first" in snail_command("push", "billy", "--drive", folder_board("new"))[2]
    (drive / "code.py").write_bytes(NOTE)
    assert "cut short" in push("billy")[2]


def test_a_running_board_shows_the_app_only_once_it_is_whole(fat_board, app, boot):
    sim, drive = boot(), fat_board(release()[0])
    known, listed = drive.flash.files(), []

    def reload():
        nonlocal known
        now = drive.flash.files()
        sim.copy({name: now.get(name) for name in now | known if now.get(name) != known.get(name)})
        known = now
        listed.append(sim.shell.launcher.find("Cat") >= 0)
        if listed[-1]:
            sim.open("Cat")
            assert sim.app == "cat"
            sim.press("back")

    drive.after_write = reload
    pushing.plan(identify(drive), pushing.gather([app])).apply()
    assert not listed[0] and listed[-1]


def test_dragging_one_file_from_a_mac_needs_no_tool(boot):
    sim = boot()
    count = len(sim.shell.launcher.entries)
    source = "# name: Dragged\nimport snail\ndef draw():\n    snail.text('here')\n"
    sim.copy({"apps/dragged.py": source, "apps/._dragged.py": b"\0\5\x16\7"})
    assert len(sim.shell.launcher.entries) == count + 1
    sim.open("Dragged")
    assert sim.text == "here"


def test_another_apps_picture_is_backed_up_and_that_app_is_named(push, app, drive, contents):
    push(app, "--force")
    (app.parent / "art/cat-1.pbm").write_bytes(b"P1 1 1 0")
    output = push(app.rename(app.with_name("lion.py")), "--force")[1]
    assert contents(drive / "backup") == {"apps/art/cat-1.pbm": DOT}
    assert "apps/art/cat-1.pbm is also used by apps/cat.py" in output


def test_the_apps_folder_follows_it_and_loses_only_what_a_push_left(push, app, drive, contents):
    folder = app.with_suffix("")
    (folder / "parts").mkdir(parents=True)
    for name in "parts/__init__.py", "old.txt", "edited.txt":
        (folder / name).write_text("1")
    assert push(app, "--force")[0] == 0
    (drive / "apps/cat/edited.txt").write_text("on the board")
    (drive / "apps/cat/added.txt").write_text("on the board")
    (folder / "old.txt").unlink()
    (folder / "edited.txt").unlink()
    (folder / "parts/__init__.py").write_text("2")
    push(app, "--force")
    assert contents(drive / "apps/cat") == {
        "parts/__init__.py": b"2",
        "edited.txt": b"on the board",
        "added.txt": b"on the board",
    }
    assert not (drive / "backup").exists()


def blank(width, height):
    return b"P4 %d %d " % (width, height) + bytes((width + 7) // 8 * height)


def test_sizes_that_the_panel_cannot_show_stay_behind(push, app, drive):
    app.write_bytes(APP + b"# poster, and map-2\n")
    sizes = {"cat-128": (128, 64), "cat-129": (129, 9), "cat-65": (9, 65)}
    sizes |= {"poster-200": (200, 200), "poster-300": (300, 300)}
    sizes |= {"map-1": (200, 200), "map-2": (300, 300)}
    for name, size in sizes.items():
        (app.parent / f"art/{name}.pbm").write_bytes(blank(*size))
    before = {path.stem for path in drive.glob("apps/art/*")}
    assert push(app, "billy", "--force")[0] == 0
    wanted = {"cat-1", "cat-128", "poster-200", "map-1", "map-2"}
    assert {path.stem for path in drive.glob("apps/art/*")} == before | wanted
    assert not (drive / "backup").exists()


def test_libraries_come_along_unless_the_board_has_its_own(push, app, drive):
    (app.parent / "lib").mkdir()
    for name, source in {"purr": "import hum", "hum": "", "hiss": "", "unused": ""}.items():
        (app.parent / f"lib/{name}.py").write_text(source)
    (drive / "lib/hiss.mpy").write_bytes(b"C\x06")
    (drive / "lib/whiskers.py").write_text("")
    app.write_bytes(APP + b"import purr, hiss, whiskers, adafruit_st7789\n")
    before = {path.name for path in drive.glob("lib/*")}
    code, output, _ = push(app)
    assert code == 0 and "The board's own hiss in lib/ is kept" in output
    assert "5 files" in output  # so the firmware has not been stopped and written again
    added = {path.name for path in drive.glob("lib/*")} - before
    assert added == {"purr.py", "hum.py", "adafruit_st7789.py"}
    (app.parent / "lib/hum.py").write_text("pitch = 2")
    push(app, "--force")
    assert (drive / "lib/hum.py").read_text() == "pitch = 2"


def test_an_app_named_art_leaves_the_pictures_of_others_alone(push, app, drive, tmp_path):
    push(app)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/art.py").write_text("def draw(): pass")
    assert push(tmp_path / "elsewhere/art.py", "--force")[0] == 0
    assert (drive / "apps/art/cat-1.pbm").read_bytes() == DOT


@pytest.mark.parametrize(
    ("code", "pictures"),
    [
        ("def draw(): f = f'{1}'", []),
        ("'location', 'dogs'", []),
        ("'cat\\ndog'.split()", ["cat-1", "dog-1"]),
        ("dict(dog=1), 'f%d' % 4", ["dog-1", "f4"]),
        ("'e3 f4'", ["f4"]),
    ],
)
def test_a_picture_goes_along_only_if_its_name_is_a_word_of_the_source(app, code, pictures):
    (app.parent / "art/f4.pbm").write_bytes(DOT)
    app.write_text(code)
    assert sorted(pushing.gather([app]))[:-1] == [f"apps/art/{name}.pbm" for name in pictures]
