"""`snail install`, on folders that stand for boards."""

import errno
import os
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from host_sim.devices.catalog import PROFILED
from host_sim.drive.build import build, release, write
from host_sim.usb.board import find
from host_sim.usb.drive import Drive


@pytest.fixture
def install(snail_command):
    def run(drive, *options):
        code, output, error = snail_command("install", "--drive", drive, *options)
        assert code == 0, error
        return output

    return run


def test_a_new_board_gets_a_drive_that_boots(install, folder_board, contents, boot):
    drive = folder_board()
    output = install(drive, "--panel", "eink29")
    assert "Raspberry Pi Pico (CircuitPython 10.2.1)" in output and "unplug the board" in output
    assert release("eink29")[0].items() <= contents(drive).items()
    assert not list(drive.glob("lib/**/*.py")) and (drive / "apps/billy.py").exists()
    sim = boot(drive=drive)
    assert "Billy" in sim.text and sim.picture.size == (296, 128)
    assert not list(drive.glob("lib/**/*.py")), "the simulator left the drive compiled"


@pytest.mark.parametrize(("name", "warns"), [("pygamer", True), ("picosystem", False)])
def test_a_board_with_little_ram_is_told_which_apps_will_not_run(
    install, folder_board, name, warns
):
    output = install(folder_board(board_id=PROFILED[name].board_id))
    assert ("too little RAM" in output) == warns


@pytest.mark.parametrize(("panel", "warns"), [("eink42", True), ("eink29", False)])
def test_a_pico_w_is_told_if_its_panel_leaves_weather_too_little_ram(
    install, folder_board, panel, warns
):
    output = install(folder_board(board_id="raspberry_pi_pico_w"), "--panel", panel)
    assert ("too little RAM for Weather" in output) == warns


def test_only_what_changed_is_written(install, folder_board, monkeypatch):
    drive = folder_board()
    install(drive)
    written = []
    real = Drive.write
    monkeypatch.setattr(Drive, "write", lambda *call: (written.append(call[1]), real(*call)))
    assert "up to date" in install(drive) and not written
    (drive / "lib/snail/context.mpy").unlink()
    output = install(drive)
    assert ": 1 file (" in output and "unplug" not in output
    assert [name for name in written if "/lib/" in name] == [".snail-new/lib/snail/context.mpy"]


def test_the_users_files_are_kept_or_backed_up(install, folder_board, contents):
    kept = {
        "apps/mine.py": b"mine",
        "apps/billy.py": b"my own Billy",
        "saves/a/save.bin": b"saves",
        "lib/neopixel.mpy": b"C",
        "main.py": b"main",
        "backup/code.py": b"an earlier backup",
    }
    in_the_way = ["code.py", "boot.py", "code.txt", "lib/adafruit_epd/epd.py"]
    drive = folder_board(files=kept | {name: name.encode() for name in in_the_way})
    output = install(drive)
    after = contents(drive)
    assert kept.items() <= after.items() and "code.txt" not in after
    assert after["backup/code-2.py"] == b"code.py" and "code.py is now backup/code-2.py" in output
    assert all(after[f"backup/{name}"] == name.encode() for name in in_the_way[1:])
    assert "Kept your own apps/billy.py" in output


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_a_drive_copied_from_a_build_needs_no_backups(
    install, folder_board, snail_command, contents, tmp_path, options
):
    snail_command("build", tmp_path / "built", *options)
    drive = folder_board(files=contents(tmp_path / "built"))
    install(drive)
    assert not (drive / "backup").exists()
    assert set(contents(drive)) == {*release()[0], "boot_out.txt", ".snail.json"}


@pytest.mark.parametrize("record", [None, b"{", b"{}", b"[" * 100_000])
def test_with_no_record_the_users_files_in_the_library_are_backed_up(
    install, folder_board, contents, record
):
    drive = folder_board()
    (drive / "code.py").unlink()
    install(drive, "--source")
    mine = {"lib/snail/context.py": b"# edited", "lib/snail/notes.txt": b"mine"}
    write(mine, drive)
    (drive / ".snail.json").unlink()
    if record:
        (drive / ".snail.json").write_bytes(record)
    output = install(drive)
    assert contents(drive / "backup") == mine
    assert all(f"Your {name} is now backup/{name}." in output for name in mine)


def test_source_and_compiled_replace_each_other_whole(install, folder_board, contents):
    drive = folder_board()
    (drive / "code.py").unlink()
    for options, files in ([], release()[0]), (["--source"], build()), ([], release()[0]):
        install(drive, *options)
        assert set(contents(drive)) == {*files, "boot_out.txt", ".snail.json"}


@pytest.mark.parametrize(("version", "suffix"), [("9.2.8", "mpy"), ("11.0.0-beta.1", "py")])
def test_an_unknown_mpy_format_gets_source(install, folder_board, version, suffix):
    drive = folder_board(version=version)
    assert ("is left as source" in install(drive)) == (suffix == "py")
    assert [path.suffix for path in drive.glob("lib/snail/__init__.*")] == [f".{suffix}"]


def test_a_pc_with_no_compiler_installs_source(install, folder_board, monkeypatch):
    monkeypatch.setattr("host_sim.drive.compiler.bundled", lambda: None)
    drive = folder_board()
    assert "mpy-cross package is not installed" in install(drive)
    assert not list(drive.rglob("*.mpy")) and (drive / "lib/snail/__init__.py").exists()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('SNAIL_PANEL = "oled"  # the "blue" one', 'SNAIL_PANEL = "eink29"  # the "blue" one'),
        ("snail_panel=oled# mine\r\nA = 1", 'SNAIL_PANEL = "eink29"# mine\r\nA = 1'),
        ("SNAIL_PANEL = 'a#b' # mine", 'SNAIL_PANEL = "eink29" # mine'),
        ("SNAIL_PANEL = # mine", 'SNAIL_PANEL = "eink29" # mine'),
        ('export "SNAIL-PANEL"=oled # mine', 'SNAIL_PANEL = "eink29" # mine'),
        ("set snail.panel: oled # mine", 'SNAIL_PANEL = "eink29" # mine'),
        ('# SNAIL_PANEL = "oled"', 'SNAIL_PANEL = "eink29"\n# SNAIL_PANEL = "oled"'),
    ],
)
def test_a_new_panel_keeps_the_comment_on_its_line(install, folder_board, before, after):
    drive = folder_board(files={"settings.toml": before.encode()})
    install(drive, "--panel", "eink29")
    assert (drive / "settings.toml").read_bytes() == after.encode()


def test_other_settings_stay(install, folder_board):
    mine = b'# mine\r\nCIRCUITPY_WIFI_SSID = "home"\r\nSNAIL_PANEL = "eink42"\r\n'
    drive = folder_board(files={"settings.toml": mine})
    assert "eink42 panel" in install(drive)
    assert (drive / "settings.toml").read_bytes() == mine
    assert "was eink42 and is now eink29" in install(drive, "--panel", "EINK29")
    assert (drive / "settings.toml").read_bytes() == mine.replace(b"eink42", b"eink29")


@pytest.mark.parametrize("panel", PROFILED)
def test_a_board_with_its_own_panel_is_given_no_other(install, folder_board, snail_command, panel):
    drive = folder_board(board_id=PROFILED[panel].board_id)
    toml = drive / "settings.toml"
    output = install(drive)
    assert f"for the {panel} panel" in output and "wiring" not in output
    assert tomllib.loads(toml.read_text()) == {}
    for board, wrong in (drive, "oled"), (folder_board("pico"), panel):
        code, _, error = snail_command("install", "--drive", board, "--panel", wrong)
        assert code == 1 and f"{wrong} is not a panel for" in error
    toml.write_text('SNAIL_PANEL = "oled"')
    assert f"--panel {panel}" in install(drive)
    install(drive, "--panel", panel)
    assert tomllib.loads(toml.read_text()) == {"SNAIL_PANEL": panel}


def test_panels_that_a_profiled_board_may_name(install, folder_board):
    feather = folder_board("feather", board_id=PROFILED["thinkink"].board_id)
    assert "for the eink42 panel" in install(feather, "--panel", "eink42")
    builtin = {"settings.toml": b'SNAIL_PANEL = "builtin"'}
    picosystem = folder_board(files=builtin, board_id=PROFILED["picosystem"].board_id)
    assert find(picosystem).panel == "picosystem"


def test_an_unknown_board_is_told_to_name_its_pins(install, folder_board):
    assert "SNAIL_PIN_OK" in install(folder_board(board_id="adafruit_qtpy_esp32s3"))


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({}, ["--panel", "crt"], "no panel 'crt'"),
        ({"settings.toml": 'A = "b"'.encode("utf-16")}, [], "Save it as UTF-8"),
        ({"apps": b"a file"}, [], "apps is in the way of a folder"),
        ({"boot.py/inside": b""}, [], "boot.py is in the way of a file"),
    ],
)
def test_a_refusal_changes_nothing(snail_command, folder_board, contents, files, options, message):
    drive = folder_board(files=files)
    before = contents(drive)
    code, _, error = snail_command("install", "--drive", drive, *options)
    assert code == 1 and message in error and contents(drive) == before


@pytest.mark.parametrize(
    ("number", "allowed", "message"),
    [
        (errno.EROFS, 0, "is read-only"),
        (errno.EACCES, 0, "is read-only"),
        (errno.ENOSPC, 9, "full"),
    ],
)
def test_a_failed_write_changes_nothing(
    snail_command, folder_board, contents, monkeypatch, number, allowed, message
):
    drive = folder_board()
    before, real, left = contents(drive), Drive.write, iter(range(allowed))

    def refuse(*call):
        if next(left, None) is None:
            raise OSError(number, os.strerror(number))
        real(*call)

    monkeypatch.setattr(Drive, "write", refuse)
    code, _, error = snail_command("install", "--drive", drive)
    assert code == 1 and message in error and "Nothing was changed" in error
    assert contents(drive) == before


def test_a_write_that_does_not_read_back_is_caught(
    snail_command, folder_board, contents, monkeypatch
):
    drive = folder_board()
    before, real = contents(drive), Drive.write
    monkeypatch.setattr(
        Drive, "write", lambda self, name, data: real(self, name, data.replace(b"Billy", b"Silly"))
    )
    code, _, error = snail_command("install", "--drive", drive)
    assert code == 1 and "did not read back" in error and contents(drive) == before


def test_the_twins_that_macos_makes_are_removed(install, folder_board, contents, monkeypatch):
    drive = folder_board(files={"lib/snail/._context.py": b"old twin"})
    real = Path.open

    def open_with_twin(path, mode="r", *rest, **options):
        if mode == "wb":
            real(path.with_name(f"._{path.name}"), "wb").close()
        return real(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", open_with_twin)
    install(drive)
    assert not [name for name in contents(drive) if "._" in name]


@pytest.mark.parametrize("record", [b"[1]", b"\xff{", b'{"../outside": "e3b0c44298fc1c14"}'])
def test_a_bad_record_is_passed_over(install, folder_board, tmp_path, record):
    (tmp_path / "outside").write_bytes(b"")
    assert "Installed" in install(folder_board(files={".snail.json": record}))
    assert (tmp_path / "outside").exists()


def test_each_file_and_folder_is_flushed(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr("os.fsync", lambda handle: flushed.append(os.fstat(handle).st_ino))
    drive = Drive(tmp_path)
    drive.write("apps/a.py", b"a")
    drive.flush()
    paths = ["apps/a.py"] if os.name == "nt" else ["apps/a.py", ".", "apps"]
    assert flushed == [(tmp_path / path).stat().st_ino for path in paths]


def test_on_windows_a_renamed_file_and_then_the_whole_drive_are_flushed(tmp_path, monkeypatch):
    drive, flushed = Drive(tmp_path), []
    drive.write("draft", b"a")
    monkeypatch.setattr("host_sim.usb.drive.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("host_sim.usb.drive._sync", lambda *call: flushed.append(call))
    drive.move("draft", "apps/a.py")
    drive.flush()
    assert flushed == [(tmp_path / "apps/a.py", os.O_RDWR), (tmp_path, os.O_RDWR | 0x2000)]


def test_a_drive_that_has_gone_is_not_made_again(tmp_path):
    with pytest.raises(FileNotFoundError):
        Drive(tmp_path / "CIRCUITPY").write("apps/a.py", b"a")
