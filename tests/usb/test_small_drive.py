"""Snailbox on the 508 KB drive of a Pico W. With -s, the first test prints what is left."""

import dis
import gzip
import io
import zipfile
import zlib

import pytest

from host_sim.devices.catalog import HANDHELDS
from host_sim.devices.flash import PICO_W_MEGABYTES, Flash
from host_sim.devices.ssd16xx import Ssd16xx
from host_sim.drive import build, needs, record
from host_sim.errors import UserError
from host_sim.usb import doctor, push
from host_sim.usb.board import identify
from snail.hardware.catalog import PANELS as DRIVERS
from snail.shell.source import DEFLATED
from tests.saves.conftest import Console
from tests.usb.fat_drive import FatDrive, new_files

FREE_KB = 50
"""What must be left for the owner's own apps and books."""

PANELS = [name for name, it in HANDHELDS.items() if it.board_id == "raspberry_pi_pico"]
APPS = [name[5:-3] for name in build.bundled_apps() if name.endswith(".py")]
# What else CircuitPython puts on a drive that it formats.
FORMATTED = dict.fromkeys([".fseventsd/no_log", ".metadata_never_index", ".Trashes"], b"")
FORMATTED |= {".Trash-1000": b"", "sd/placeholder.txt": b"SD cards mounted at /sd will hide this."}


def pico_w(board_id="raspberry_pi_pico_w"):
    return FatDrive(Flash(new_files(board_id) | FORMATTED, megabytes=PICO_W_MEGABYTES))


@pytest.fixture
def start(boot, monkeypatch):
    """Runs the firmware on a small drive that has just the files of this one, as source."""

    def run(drive, panel):
        source = needs.for_a_small_drive(panel, build.build())
        files = {}
        for name, data in drive.flash.files().items():
            as_source = name.removesuffix(".mpy") + ".py"
            files |= {as_source: source[as_source]} if name.endswith(".mpy") else {name: data}
        return boot(None, panel, files=dict.fromkeys(build.build()) | files)

    return run


def with_save_files(drive):
    """The drive after the board's first start, at which boot.py makes the save files."""
    Console(drive.flash).flash.power_on()
    assert drive.read("saves/a/save.bin") and drive.read("saves/b/save.bin")
    return drive


@pytest.mark.parametrize("panel", [*PANELS, "badger-w"])
def test_every_app_fits_with_room_to_spare(panel):
    drive = pico_w(HANDHELDS[panel].board_id) if panel == "badger-w" else pico_w()
    drive.install(build.release()[0], panel)
    free = with_save_files(drive).space()[0]
    print(f"\n{panel}: {free / 1024} KB free")
    assert all(drive.read(f"apps/{app}.py") or drive.read(f"apps/{app}.mpy") for app in APPS)
    assert free >= FREE_KB * 1024


@pytest.mark.parametrize("panel", ["oled", "eink29", "badger-w"])
def test_what_is_left_off_is_never_missed(start, boot, panel):
    drive = pico_w(HANDHELDS[panel].board_id) if panel == "badger-w" else pico_w()
    assert "only what the" in drive.install(build.release()[0], panel).notes[0]
    trimmed, whole = start(drive, panel), boot(None, panel)
    assert len(trimmed.drive.files.keys() & whole.drive.files.keys()) < len(whole.drive.files)
    for app in "billy", "timer", "breakout":  # pictures and cards, the largest digits, arcade
        for sim in trimmed, whole:
            sim.open(app)
        assert trimmed.picture == whole.picture, app
        for sim in trimmed, whole:
            sim.press("ok")
            sim.hold("back", 1500)


@pytest.mark.parametrize("panel", [name for name, it in DRIVERS.items() if it.driver == "epd"])
def test_a_panel_gets_the_same_bytes_without_adafruits_library(boot, monkeypatch, panel):
    def sent_with(files):
        sent = []
        monkeypatch.setattr(Ssd16xx, "write", lambda *its: (sent.append(its[1:]), write(*its)))
        boot(None, panel, files=files).close()
        return sent

    write, small = Ssd16xx.write, needs.for_a_small_drive(panel, build.build())
    assert not [name for name in small if "adafruit_epd" in name or "framebuf" in name]
    whole = sent_with({})
    assert (b"\x12", False) in whole
    assert sent_with(dict.fromkeys(build.build()) | small) == whole


def test_every_licence_is_there_word_for_word():
    drive = pico_w()
    drive.install(build.release()[0], "waveshare29")
    text = zipfile.ZipFile(io.BytesIO(drive.read(needs.LICENCES))).read("licenses.txt")
    for name in "licenses/adafruit", "snail/ui/sheets/LICENSE", "snail/hardware/waveshare29":
        assert build.firmware()[f"lib/{name}.txt"] in text


@pytest.mark.parametrize(
    "recorded", [b"", b"\x1f\x8b damaged", gzip.compress(bytes(2**21))], ids=len
)
def test_a_damaged_record_is_written_again_and_loses_nothing(recorded):
    drive = pico_w()
    drive.install(build.release()[0])
    before = drive.flash.files()
    drive.flash.write(record.GZIPPED, recorded)
    assert list(drive.install(build.release()[0]).writes) == [record.GZIPPED]
    assert drive.flash.files() == before


def test_a_pushed_app_has_its_own_modules_as_source_again():
    drive = pico_w()
    drive.install(build.release()[0])
    assert drive.read("apps/snake/duel.mpy")
    push.plan(identify(drive), push.gather([build.ROOT / "apps/snake.py"])).apply()
    drive.install(build.release()[0])
    assert drive.read("apps/snake/duel.py") == build.bundled_apps()["apps/snake/duel.py"]


def test_a_small_drive_is_known_by_its_size_or_by_its_board(folder_board, snail_command):
    assert "This drive is small" in pico_w("some_new_board").install(build.release()[0]).notes[-1]
    for board_id, is_small in ("raspberry_pi_pico_w", True), ("raspberry_pi_pico2_w", False):
        output = snail_command("install", "--drive", folder_board(board_id, board_id=board_id))[1]
        assert ("This drive is small" in output) == is_small


def test_another_panel_is_named_by_doctor_and_added_by_install():
    def problems():
        found = [it for _, findings in doctor.examine(identify(drive)) for it in findings]
        return [finding.text for finding in found if "Missing" in finding.text]

    drive = pico_w()
    drive.install(build.release()[0], "oled")
    assert not problems()
    drive.flash.write("settings.toml", b'SNAIL_PANEL = "eink29"')
    assert "Missing for the eink29 panel" in problems()[0]
    drive.install(build.release()[0])
    assert not problems()


@pytest.mark.parametrize("cut_after", [None, 3, 150, 260])
def test_a_full_drive_takes_a_release_in_which_every_file_differs(tmp_path, cut_after):
    drive = pico_w()
    apps = {f"apps/{app}.py": build.bundled_apps()[f"apps/{app}.py"] for app in APPS}
    drive.install(build.release()[0] | {name: it + b"older = 0\n" for name, it in apps.items()})
    with_save_files(drive)
    edited = b"#" * len(drive.read("lib/snail/context.mpy"))
    drive.flash.write("lib/snail/context.mpy", edited)
    drive.flash.write("book.txt", bytes(drive.space()[0]))
    assert drive.space()[0] == 0
    users = {name: drive.read(name) for name in ["book.txt", *drive.names("saves")]}
    newer = {name: data[:-1] + bytes([data[-1] ^ 1]) for name, data in build.release()[0].items()}
    newer |= apps
    if cut_after:
        drive.pull_after(cut_after)
        with pytest.raises(UserError, match="Check the cable"):
            drive.install(newer)
        drive.plug_in()
    drive.install(newer)

    after = drive.flash.files()
    expected = needs.for_a_small_drive("oled", newer)
    ours = expected.keys() - {"settings.toml"}
    assert len(ours) > 100 and all(after[name] == expected[name] for name in ours)
    assert users.items() <= after.items()
    kept_on_the_pc = tmp_path.glob("data/backups/*/backup/lib/snail/context.mpy")
    assert {path.read_bytes() for path in kept_on_the_pc} == {edited}


@pytest.mark.parametrize("app", APPS)
def test_a_deflated_app_has_the_same_code_on_the_same_lines(app):
    def steps(code):
        for step in dis.get_instructions(code):
            if isinstance(step.argval, type(code)):
                yield from steps(step.argval)
            elif step.opcode not in dis.hasjrel:  # a docstring shifts a jump's target
                yield step.argval, step.positions.lineno

    source = build.bundled_apps()[f"apps/{app}.py"]
    (data,) = needs.with_deflated_apps({"apps/t.py": source}).values()
    bare = zlib.decompress(data.partition(DEFLATED)[2], -15)
    assert len(bare) < len(source)
    codes = [compile(text, "t.py", "exec", optimize=2) for text in (source, bare)]
    before, after = [[step for step in steps(code) if step[0] is not None] for code in codes]
    assert after == before


def test_source_does_not_fit_and_changes_nothing():
    drive = pico_w()
    before = drive.flash.changes
    with pytest.raises(UserError, match="too full.*Leave --source out"):
        drive.install(build.build())
    assert drive.flash.changes == before


def test_a_drive_too_full_beside_the_large_save_files_of_1_0_0_is_told_the_way_out():
    drive = pico_w()
    for name in "saves/a/save.bin", "saves/b/save.bin", "book.txt":
        drive.flash.write(name, bytes(86_016))
    with pytest.raises(UserError, match="too full.*100 KB larger.*snail saves backup"):
        drive.install(build.release()[0])


@pytest.mark.parametrize("damage", [0, 9])
def test_a_deflated_app_keeps_its_name_and_lines_or_says_that_it_is_cut_short(boot, damage):
    source = b"# name: Tiny\nimport snail\ndef draw():\n    1 / 0\n"
    (data,) = needs.with_deflated_apps({"apps/t.py": source}).values()
    sim = boot(files={"apps/t.py": data[: len(data) - damage]}, strict=False)
    sim.open("Tiny")
    assert sim.lines[0] == ("t.py" if damage else "t.py line 4")
    assert ("half copied" in sim.faults[0]) == bool(damage)
