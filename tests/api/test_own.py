"""An app's own folder: its data, modules and pictures."""

import pytest

from host_sim.drive import apps
from host_sim.errors import UserError
from host_sim.views.live import Live

DOT = b"P1 2 2 1111"


@pytest.fixture
def maze(tmp_path):
    (tmp_path / "maze/levels").mkdir(parents=True)
    (tmp_path / "maze/levels/1.txt").write_text("first")
    (tmp_path / "maze/rules.py").write_text("opened = []\n")
    (tmp_path / "maze/wall-2.pbm").write_bytes(DOT)
    (tmp_path / "maze.py").write_text(
        "import rules\nimport snail\nrules.opened.append(1)\n"
        "with snail.open(snail.own('levels/1.txt')) as file:\n    level = file.read()\n"
        "def draw():\n    snail.text(f'{level} {len(rules.opened)}')\n    snail.image('wall')\n"
    )
    return tmp_path / "maze.py"


def test_own_gives_paths_for_open_and_files(run_app):
    source = "def draw(): snail.text(' '.join([snail.own()] + snail.files(snail.own('a'))))"
    assert run_app(source, files={"apps/probe/a/b.txt": "b"}).text == "apps/probe b.txt"


def test_the_folder_comes_along_and_its_modules_start_afresh(boot, maze):
    sim = boot(maze)
    assert sim.text == "first 1"
    sim.press("back")
    assert "rules" not in sim.machine.runtime.modules
    sim.press("ok")
    assert sim.text == "first 1"


def test_another_app_cannot_import_from_it(boot, maze):
    sim = boot(maze, files={"apps/other.py": "import rules"}, strict=False)
    sim.press("back")
    sim.open("other")
    assert "no module named" in " ".join(sim.lines)


def test_saving_a_file_of_the_folder_reloads(boot, maze):
    live = Live(lambda panel: boot(maze, panel), None)
    (maze.parent / "maze/levels/1.txt").write_text("second")
    live.reload_if_edited()
    assert live.sim.text == "second 1"


@pytest.mark.parametrize(
    "module, line",
    [("x = 1\ndef draw():\n    1 / 0", 3), ("x = 1\nx = (", 2), ("x = 1\nimport nowhere", 2)],
)
def test_an_error_in_a_module_names_its_file_and_line(run_app, module, line):
    files = {"apps/probe/art.py": module}
    sim = run_app("from art import draw", "eink29", files, strict=False)
    assert sim.lines[0] == f"probe/art.py line {line}"
    assert "/lib/snail" not in sim.faults[0]


def test_its_modules_hide_none_of_the_firmwares_and_the_drives_root_hides_none_of_them(run_app):
    hiding = ("json", "snail", "adafruit_framebuf")
    files = {f"apps/probe/{name}.py": "1 / 0" for name in hiding} | {"apps/probe/saves.py": "n = 7"}
    source = "import adafruit_framebuf, saves\nkept = snail.remember()\nkept['n'] = saves.n\n"
    assert run_app(source + "def draw(): snail.text(str(kept['n']))", files=files).text == "7"


def test_a_module_can_still_be_imported_after_a_notice(run_app):
    source = "def key(k):\n    import late\n    snail.hint(late.word)\ndef draw(): pass"
    sim = run_app(source, files={"apps/probe/late.py": "word = 'found'"})
    sim.shell.saver.notice = "Something is amiss."
    sim.wait(1100)
    sim.press("back", "ok")
    assert sim.text == "found"


def test_its_picture_comes_before_a_shared_one_and_each_app_has_its_own_icon(boot):
    app = "# name: !%s\n# icon: me\nimport snail\ndef draw(): snail.image('me')"
    files = {"apps/a.py": app % "a", "apps/b.py": app % "b"}
    sim = boot(files=files | {"apps/a/me.pbm": DOT, "apps/art/me.pbm": DOT})

    def shown():
        contents = [mark.content for mark in sim.shell.screen.marks]
        return [it.size.file for it in contents if hasattr(it, "size")]

    assert shown()[:2] == ["/apps/a/me.pbm", "/apps/art/me.pbm"]
    sim.press("ok")
    assert shown() == ["/apps/a/me.pbm"]


def test_litter_stays_behind_and_a_huge_folder_is_refused(maze):
    wanted = set(apps.files_of(maze))
    (maze.parent / "maze/__pycache__").mkdir()
    for name in ".DS_Store", "rules.py~", "Thumbs.db", "__pycache__/rules.pyc":
        (maze.parent / "maze" / name).write_text("litter")
    assert set(apps.files_of(maze)) == wanted
    with (maze.parent / "maze/film.mp4").open("wb") as film:
        film.truncate(9 << 20)
    with pytest.raises(UserError, match="over 8 MB"):
        apps.files_of(maze)
