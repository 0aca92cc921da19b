"""Upgrades on a FAT image, with a reload or a pulled cable after every write."""

import itertools
import shutil
import subprocess

import pytest

from host_sim.drive import build as real
from host_sim.drive import needs
from host_sim.drive.build import is_firmware
from host_sim.errors import UserError
from host_sim.usb.change import NOTE

MINE = {"settings.toml": b'WIFI = "home"\n', "apps/mine.py": b"mine", "saves/a/save.bin": b"a"}
MINE |= {"saves/b/save.bin": b"b"}


def release(number, suffix="py"):
    """A small build in which every file differs from any other release's."""
    modules = ["snail/__init__", f"snail/only{number}", "adafruit_epd/epd"]
    files = {f"lib/{module}.{suffix}": 3000 for module in modules}
    files |= dict.fromkeys(["code.py", "boot.py", "apps/game.py", f"apps/art/a{number}.pbm"], 9)
    return {name: f"{number}{suffix[:2]}".encode() * size for name, size in files.items()}


def firmware_of(files):
    return {name: data for name, data in files.items() if is_firmware(name)}


def fill(drive, leave):
    drive.flash.write("filler", bytes(drive.space()[0] - leave))


UPGRADES = [("py", "py", 0), ("py", "mpy", 0), ("mpy", "py", 0), ("py", "mpy", 12_288)]


@pytest.mark.parametrize(("before", "after", "free"), UPGRADES)
def test_a_reload_finds_one_whole_release_or_a_note(fat_board, before, after, free):
    old, new = release(1, before), release(2, after)
    drive = fat_board(MINE)
    drive.install(old)
    if free:  # too little for both libraries at once
        fill(drive, free)
    seen = []

    def reload():
        files = drive.flash.files()
        running = firmware_of(files)
        code = running.pop("code.py", NOTE)
        whole = [it for it in (old, new) if firmware_of(it) == running | {"code.py": it["code.py"]}]
        if code == NOTE:
            assert whole or "boot.py" not in files
        else:
            assert [it["code.py"] for it in whole] == [code]
        game = files.get("apps/game.py")
        assert game in (None, old["apps/game.py"]) or "apps/art/a2.pbm" in files
        seen.append(code)

    reload()
    drive.after_write = reload
    drive.install(new)
    assert [code for code, _ in itertools.groupby(seen)] == [old["code.py"], NOTE, new["code.py"]]


@pytest.mark.parametrize(("before", "after", "free"), UPGRADES[2:])
def test_installing_again_finishes_after_a_pulled_cable(fat_board, before, after, free):
    start = fat_board(MINE)
    start.install(release(1, before))
    start.flash.write("boot.py", b"my own boot.py")
    if free:
        fill(start, free)
    image, new = start.flash.image(), release(2, after)
    start.install(new, "eink29")
    wanted = start.flash.files()
    assert wanted["backup/boot.py"] == b"my own boot.py" and b"home" in wanted["settings.toml"]

    for writes in itertools.count(1):
        drive = fat_board(image=image)
        drive.pull_after(writes)
        try:
            drive.install(new, "eink29")
            break
        except UserError as error:
            assert "Check the cable" in str(error)
        drive.plug_in()
        drive.install(new, "eink29")
        assert drive.flash.files() == wanted, writes
    assert writes > 30


def test_a_bundled_app_is_upgraded_unless_the_user_changed_or_deleted_it(fat_board):
    drive = fat_board()
    names = [f"apps/{name}.py" for name in ("same", "changed", "deleted", "old", "old_changed")]
    drive.install(release(1) | dict.fromkeys(names, b"1"))
    drive.flash.write("apps/changed.py", b"mine")
    drive.flash.write("apps/old_changed.py", b"mine")
    drive.flash.delete("apps/deleted.py")
    for number in b"2", b"3":
        drive.install(release(1) | dict.fromkeys(names[:3], number))
        assert [drive.read(name) for name in names] == [number, b"mine", None, None, b"mine"]


def test_edited_firmware_and_a_py_that_would_hide_an_mpy_are_backed_up(fat_board):
    drive = fat_board({"lib/adafruit_epd/epd.py": b"my driver"})
    drive.install(release(1, "mpy"))
    drive.flash.write("lib/snail/__init__.mpy", b"my edit")
    drive.install(release(1, "mpy"))
    assert firmware_of(drive.flash.files()) == firmware_of(release(1, "mpy"))
    assert drive.read("backup/lib/adafruit_epd/epd.py") == b"my driver"
    assert drive.read("backup/lib/snail/__init__.mpy") == b"my edit"


@pytest.mark.parametrize("upgrade", [False, True])
def test_however_full_the_drive_an_install_is_whole_or_never_begun(fat_board, upgrade):
    start = fat_board(MINE)
    if upgrade:
        start.install(release(1))
    fill(start, 40_960)
    image, results = start.flash.image(), []
    larger = release(2) | {"lib/snail/new.py": bytes(2000), "apps/new.py": bytes(2000)}
    for taken in range(0, 40_960, 1536):
        drive = fat_board(image=image)
        drive.flash.write("more", bytes(taken))
        before = drive.flash.changes
        try:
            drive.install(larger)
            results.append("whole")
            assert larger.items() <= drive.flash.files().items()
        except UserError as error:
            results.append("refused")
            assert "too full" in str(error) and drive.flash.changes == before
    assert [result for result, _ in itertools.groupby(results)] == ["whole", "refused"]


def test_room_is_left_for_the_saves_of_a_new_board(fat_board):
    drive = fat_board()
    fill(drive, 150 * 1024)
    with pytest.raises(UserError, match=r"needs 2\d\d KB and 150 KB is free"):
        drive.install(release(1))


@pytest.mark.parametrize("panel", ["oled", "eink42"])
@pytest.mark.parametrize("source", [False, True])
def test_the_real_build_can_be_replaced_whole_on_a_pico(fat_board, source, panel):
    files = real.release(source=source)[0]
    drive = fat_board()
    drive.install(files, panel)
    drive.flash.write("saves/both.bin", bytes(176 * 1024))
    for name in "saves/a/save.bin", "saves/b/save.bin":
        drive.flash.write(name, b"")
    newer = {name: data + b"\n" for name, data in files.items() if name != "settings.toml"}
    drive.install(newer)
    expected = needs.with_bare_firmware(needs.only_for(panel, newer)) if source else newer
    assert expected.items() <= drive.flash.files().items()


@pytest.mark.skipif(not shutil.which("fsck.fat"), reason="needs dosfstools")
def test_a_disk_check_finds_an_upgraded_drive_sound(fat_board, tmp_path):
    drive = fat_board(MINE)
    for files in release(1), release(2, "mpy"):
        drive.install(files)
    (tmp_path / "drive.img").write_bytes(drive.flash.image())
    check = subprocess.run(["fsck.fat", "-n", tmp_path / "drive.img"], capture_output=True)
    assert check.returncode == 0, check.stdout
