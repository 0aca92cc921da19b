"""`snail doctor`, on folders that stand for boards."""

import pytest

import snail
from host_sim.drive import build, compiler, record
from host_sim.usb.change import NOTE

API = build.firmware()["lib/snail/__init__.py"]
OLDER_API = API.replace(f'"{snail.__version__}"'.encode(), b'"1.0.7"')


@pytest.fixture
def board(folder_board):
    def make(changes, **about):
        files = build.release()[0]
        files |= {record.INSTALLED: record.encode(record.digests_of(files))} | changes
        return folder_board(files={n: it for n, it in files.items() if it is not None}, **about)

    return make


@pytest.mark.parametrize("options", [[], ["--source"]])
def test_a_fresh_install_is_sound(snail_command, folder_board, contents, options):
    drive = folder_board()
    code, output, _ = snail_command("doctor", "--drive", drive)
    assert code == 1 and "not on this drive" in output and "snail install" in output
    snail_command("install", "--drive", drive, "--panel", "eink29", *options)
    before = contents(drive)
    code, output, _ = snail_command("doctor", "--drive", drive)
    assert code == 0 and "WRONG" not in output and "the eink29 panel" in output
    assert f"Snailbox {snail.__version__}, {'as source' if options else 'compiled'}" in output
    assert contents(drive) == before


@pytest.mark.parametrize(
    ("changes", "problem", "fix"),
    [
        ({"code.py": NOTE}, "cut short", "snail install"),
        ({"code.py": b"print(1)"}, "Edited or damaged: code.py", "keeps a backup"),
        (
            {"apps/a.py": b"", "apps/a/b.py": b"\nx = = 1\n"},
            "apps/a/b.py, line 2 does not",
            "snail lint",
        ),
        ({"apps/a.py": b"snail.own('b')"}, "there is no apps/a/", "snail push"),
        ({"code.txt": b""}, "runs code.txt", "snail install"),
        ({"boot.py": None}, "Missing for the oled panel: boot.py", "snail install"),
        ({"lib/snail/context.mpy": None}, "panel: lib/snail/context.mpy", "snail install"),
        ({"lib/snail/context.mpy": b"C\6"}, "damaged: lib/snail/context.mpy", "snail install"),
        ({"lib/snail/context.mpy": b"M\6"}, "for MicroPython", "snail install"),
        ({"lib/snail/context.py": b""}, "hides the .mpy of the same name", "snail install"),
        ({"lib/snail/__init__.py": OLDER_API}, "has Snailbox 1.0.7", "snail install"),
        ({"settings.toml": b'SNAIL_PANEL = "crt"'}, "crt", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_PANLE = "oled"'}, "SNAIL_PANLE", "Did you mean SNAIL_PANEL"),
        ({"settings.toml": b'SNAIL_PIN_OK = "GP2"'}, "are both GP2", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_PIN_SPEAKER = "GP2"'}, "are both GP2", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_PIN_SPEAKER = "GP99"'}, "no pin GP99", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_PIN_TX = "GP2"'}, "are both GP2", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_UTC_OFFSET = "x"'}, "must be like", "Edit settings.toml"),
        ({"settings.toml": b'SNAIL_START = "nothing"'}, "names nothing", "Edit settings.toml"),
        ({"settings.toml": b'CIRCUITPY_WIFI_SSID "x"'}, "cannot read CIRCUITPY_WIFI", "Write it"),
        ({"settings.toml": b"CIRCUITPY_WIFI_SSID='x'"}, "cannot read CIRCUITPY_WIFI", "Write it"),
        ({"lib/snail.py": b""}, "hides Snailbox itself", "Rename"),
        ({"settings.toml.txt": b""}, "settings.toml.txt is misnamed", "Move its lines"),
        ({"apps/mine.py.txt": b""}, "apps/mine.py.txt ends in .txt", "Rename it"),
        ({"apps/mine.py": b"\n\ndef f(:\n"}, "apps/mine.py, line 3 does not", "snail lint"),
        ({"apps/._billy.py": bytes(4096), "._lib": b"x"}, "._lib, apps/._billy.py", "dot_clean"),
        ({".Trashes/501/old.txt": bytes(8192)}, "trash takes 8 KB", "Empty the trash"),
        ({"saves/inbox.bin": b"junk"}, "inbox.bin is passed over", "snail saves restore"),
    ],
)
def test_a_problem_is_named_with_its_fix(snail_command, board, changes, problem, fix):
    code, output, _ = snail_command("doctor", "--drive", board(changes))
    assert code == 1 and problem in output and fix in output.partition(problem)[2]


def test_the_version_is_read_from_compiled_code(snail_command, board):
    older = compiler.bundled().compile("lib/snail/__init__.py", OLDER_API)
    output = snail_command("doctor", "--drive", board({build.COMPILED_MARK: older}))[1]
    assert "has Snailbox 1.0.7" in output


def test_a_newer_circuitpython_may_not_load_the_library(snail_command, board):
    code, output, _ = snail_command("doctor", "--drive", board({}, version="11.0.0"))
    assert code == 1 and "which 11.0.0 may not load" in output


def test_a_failure_of_boot_py_is_shown_as_text(snail_command, board):
    drive = board({"apps/\x1b[2J.py.txt": b""})
    with (drive / "boot_out.txt").open("a") as file:
        file.write("Traceback (most recent call last):\nOSError: \x1b]0;oops\x07\n")
    code, output, _ = snail_command("doctor", "--drive", drive)
    assert code == 1 and r"OSError: \x1b]0;oops\x07" in output and r"apps/\x1b[2J.py" in output


def test_too_little_room_for_saves(snail_command, board, monkeypatch):
    monkeypatch.setattr("host_sim.usb.drive.Drive.space", lambda self: (50 * 1024, 512))
    code, output, _ = snail_command("doctor", "--drive", board({}))
    assert code == 1 and "to make its save files, and 50 KB is free" in output


def test_no_board_is_a_problem(snail_command):
    code, _, error = snail_command("doctor")
    assert code == 1 and "No CIRCUITPY drive" in error


@pytest.mark.parametrize("start", ["poker", "Poker.py", "video poker", "Settings"])
def test_sound_settings_pass(snail_command, board, start):
    toml = f'SNAIL_START = "{start}"\nSNAIL_PIN_SPEAKER = "GP0"\nSNAIL_UTC_OFFSET = "+5:30"\n'
    toml += 'CIRCUITPY_WIFI_SSID = "a \\"b\\" #1" # home\r\n# CIRCUITPY_WIFI_PASSWORD is not set\n'
    assert snail_command("doctor", "--drive", board({"settings.toml": toml.encode()}))[0] == 0
