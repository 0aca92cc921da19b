import subprocess
import sys

import pytest

from host_sim.drive import build
from host_sim.drive.folder import DriveFolder
from host_sim.drive.loaded import LoadedDrive


def test_a_built_folder_plays_and_keeps_its_saves(snail_command, tmp_path):
    assert snail_command("build", tmp_path, "--panel", "eink29")[0] == 0
    assert {"code.py", "boot.py", "lib", "apps", "settings.toml"} == {
        p.name for p in tmp_path.iterdir()
    }
    assert (tmp_path / "lib/adafruit_epd/ssd1680.mpy").is_file()
    snail_command("sim", "billy", "--drive", tmp_path, "--keys", "right,ok")
    code, out, _ = snail_command("sim", "--drive", tmp_path, "--keys", "ok", "--dump")
    assert code == 0
    assert "W0 L1 P0" in out
    assert (tmp_path / "settings.toml").read_bytes() == build.build("eink29")["settings.toml"]


def test_building_again_keeps_the_other_settings(snail_command, tmp_path):
    (tmp_path / "settings.toml").write_bytes(b'WIFI = "x"\r\nsnail_panel = "oled"\r\n')
    snail_command("build", tmp_path, "--panel", "eink42")
    assert (tmp_path / "settings.toml").read_bytes() == b'WIFI = "x"\r\nSNAIL_PANEL = "eink42"\r\n'


def test_another_programs_code_py_is_not_overwritten(snail_command, tmp_path):
    (tmp_path / "code.py").write_text("mine")
    code, _, error = snail_command("build", tmp_path)
    assert (code, (tmp_path / "code.py").read_text()) == (1, "mine")
    assert "another program's" in error


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in compiler is a shell script")
@pytest.mark.parametrize(("magic", "code"), [("C", 0), ("M", 1)])
def test_only_circuitpythons_mpy_cross_is_accepted(snail_command, tmp_path, magic, code):
    compiler = tmp_path / "mpy-cross"
    compiler.write_text(f'#!/bin/sh\nprintf {magic} > "$5"\n')
    compiler.chmod(0o755)
    result = snail_command("build", tmp_path / "out", "--mpy-cross", compiler)
    assert result[0] == code
    assert ("MicroPython's" in result[2]) == bool(code)
    assert (tmp_path / "out/lib/snail/__init__.mpy").exists() == (not code)
    assert not list(tmp_path.glob("out/lib/**/*.py"))


def test_a_kept_drive_is_updated_but_for_what_the_user_changed(tmp_path, monkeypatch):
    names = "code.py", "apps/edited.py", "apps/deleted.py", "lib/old.py", "settings.toml"
    monkeypatch.setattr(build, "build", lambda panel: dict.fromkeys(names, b"1"))
    DriveFolder(tmp_path, "oled")
    (tmp_path / "apps/edited.py").write_bytes(b"mine")
    (tmp_path / "apps/deleted.py").unlink()
    names = "code.py", "apps/edited.py", "apps/deleted.py", "lib/new.py", "settings.toml"
    monkeypatch.setattr(build, "build", lambda panel: dict.fromkeys(names, b"2"))
    expected = {
        "code.py": b"2",
        "apps/edited.py": b"mine",
        "lib/new.py": b"2",
        "settings.toml": b"1",
    }
    assert DriveFolder(tmp_path, "oled").files() == expected


def test_python_works_from_the_root_despite_code_py():
    def run(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=build.ROOT, capture_output=True, text=True, check=True)

    shown = run("-c", "import code, pdb; print(code.__file__, code.InteractiveConsole.__name__)")
    assert shown.stdout.split() == [str(build.ROOT / "code.py"), "InteractiveConsole"]
    assert "Billy" in run("-m", "host_sim", "sim", "--headless", "--dump").stdout


def test_building_again_backs_up_edits_and_leaves_no_file_of_the_last_build(
    snail_command, tmp_path, monkeypatch
):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    snail_command("build", tmp_path, "--source")
    assert not list(tmp_path.rglob("*.mpy"))
    edits = {"apps/billy.py": b"mine", "lib/snail/context.py": b"mine too"}
    build.write(edits, tmp_path)
    output = snail_command("build", tmp_path)[1]
    assert dict(build.read_tree(tmp_path / "backup")) == edits
    assert "Your apps/billy.py is now backup/apps/billy.py" in output
    assert not list(tmp_path.glob("lib/**/*.py"))


def test_the_emulators_drive_is_compiled_after_files_are_laid_over_it():
    files = {"lib/snail/context.py": None, "lib/snail/new.py": "x = 1", "lib/mine.py": "x = 2"}
    library = [n for n in LoadedDrive(files=files, precompiled=True).files if n.startswith("lib/")]
    assert [name for name in library if name.endswith(".py")] == ["lib/mine.py"]
    assert "lib/snail/new.mpy" in library and "lib/snail/context.mpy" not in library


@pytest.mark.skipif(sys.platform != "linux", reason="other PCs cannot make these files")
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["books/Dune: Messiah.txt"], "books/Dune: Messiah.txt, from"),
        (["a\x1b[2J\n.txt"], r"a\x1b[2J\n.txt"),
        (["etc./a.txt"], "ends in a dot"),
        (["\udce9.txt"], "not UTF-8"),
        (["a.txt", "A.txt"], "ignores case, and there is also A.txt"),
        (["Books/a.txt", "books/b.txt"], "ignores case, and there is also Books"),
        (["a/" * 17 + "a.txt"], "more than 16 folders deep"),
        ([f"many/{n}" for n in range(2001)], "over 2,000 files"),
    ],
)
def test_a_folder_that_no_drive_can_hold_is_refused_untouched(
    snail_command, tmp_path, names, message
):
    build.write(dict.fromkeys(names, b"mine"), tmp_path)
    code, _, error = snail_command("sim", "--drive", tmp_path, "--headless")
    assert code == 1 and message in error and "move " in error.lower()
    assert dict(build.read_tree(tmp_path)) == dict.fromkeys(names, b"mine")
