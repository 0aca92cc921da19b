"""The flash model: NOR cells, nvm, the FAT drive, who may write, and what a write erases."""

import errno
import random
import shutil
import subprocess

import pytest

from host_sim.devices.flash import Flash, PowerCut
from host_sim.devices.flash.chip import ERASE_STEPS, SECTOR, Chip

FSCK = shutil.which("fsck.fat")
MCOPY = shutil.which("mcopy")
NAMES = ["a.py", "B.PY", "Mixed.py", "no_suffix", ".hidden", "._a.py", "é 日本.txt", "x" * 200]
NAMES += ["Long name one.py", "Long name two.py", "exactly13char"]


def test_programming_only_clears_bits_and_an_erase_takes_one_whole_sector():
    chip = Chip(b"\xff" * 2 * SECTOR)
    chip.program(SECTOR - 1, b"\xf0\xf0")
    chip.program(SECTOR - 1, b"\x3c\x3c")
    assert chip.cells[SECTOR - 1 : SECTOR + 1] == b"\x30\x30"
    chip.erase(0)
    assert chip.cells[: SECTOR + 1] == b"\xff" * SECTOR + b"\x30"


def test_a_cut_stops_at_its_byte_and_nothing_is_written_until_power_returns():
    flash = Flash()
    flash.chip.cut_after(3)
    with pytest.raises(PowerCut):
        flash.nvm[:8] = bytes(8)
    with pytest.raises(PowerCut):
        flash.nvm[20] = 0
    assert flash.nvm[:3] == bytes(3) and flash.nvm[4:] == b"\xff" * 4092
    flash.power_on()
    flash.nvm[20] = 0
    assert flash.nvm[20] == 0


def test_a_cut_erase_leaves_the_sector_neither_old_nor_blank():
    for step in range(ERASE_STEPS):
        chip = Chip(b"\x55" * SECTOR)
        chip.cut_after(step)
        with pytest.raises(PowerCut):
            chip.erase(0)
        assert len(set(chip.cells)) > 1


def test_nvm_is_erased_only_by_a_write_over_programmed_bytes():
    flash = Flash()
    flash.nvm[0:2] = b"ab"
    flash.nvm[2:4] = b"cd"
    assert not flash.chip.erases
    flash.nvm[1] = ord("B")
    assert flash.chip.erases == {0: 1}
    assert flash.nvm[:5] == b"aBcd\xff"
    with pytest.raises(ValueError):
        flash.nvm[4090:4100] = bytes(10)
    assert Flash(nvm_size=0).nvm is None


def test_a_write_in_place_spares_the_fat_and_a_rewrite_does_not():
    flash = Flash({"folder/file": bytes(20000)})
    with flash.open("/folder/file", "r+b") as file:
        file.seek(10000)
        file.write(b"x")
    assert flash.chip.erases.total() == 2 and flash.drive_start not in flash.chip.erases
    with flash.open("/folder/file", "wb") as file:
        file.write(b"x")
    assert flash.drive_start in flash.chip.erases


def test_what_was_not_flushed_is_lost_at_a_reset():
    flash = Flash({"file": b"old"})
    file = flash.open("file", "r+b")
    file.write(b"new")
    flash.power_on()
    file.close()
    assert flash.read("file") == b"old" and not flash.changes


def test_a_drive_that_lost_its_boot_record_is_formatted():
    flash = Flash({"file": b"old"})
    flash.chip.erase(flash.drive_start)
    flash.power_on()
    assert flash.files() == {}


def test_the_drive_has_one_writer_at_a_time():
    flash = Flash()
    flash.pc_attached = True
    flash.mkdir("made_in_boot")
    flash.start_usb()
    assert flash.getmount("/").readonly
    with pytest.raises(OSError, match="Read-only"):
        flash.open("file", "w")
    with pytest.raises(RuntimeError):
        flash.remount("/")
    flash.pull_cable()
    with pytest.raises(RuntimeError):
        flash.remount("/")
    flash.power_on()
    flash.start_usb()
    flash.remount("/")
    flash.rmdir("made_in_boot")
    with pytest.raises(OSError, match="Read-only"):
        flash.write("file", b"")


@pytest.mark.parametrize(
    ("call", "arguments", "code"),
    [
        ("open", ["missing"], errno.ENOENT),
        ("open", ["missing/file", "w"], errno.ENOENT),
        ("open", ["folder"], errno.ENOENT),
        ("open", ["FOLDER/File", "x"], errno.EEXIST),
        ("open", ["what?", "w"], errno.EINVAL),
        ("listdir", ["folder/file"], errno.ENOENT),
        ("stat", ["folder/file/deeper"], errno.ENOENT),
        ("mkdir", ["Folder"], errno.EEXIST),
        ("remove", ["folder"], errno.EISDIR),
        ("rmdir", ["folder"], errno.EACCES),
        ("rmdir", ["folder/file"], errno.ENOTDIR),
        ("rename", ["folder", "folder/inside"], errno.EINVAL),
        ("write", ["big", bytes(1 << 20)], errno.ENOSPC),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors(call, arguments, code):
    with pytest.raises(OSError) as caught:
        getattr(Flash({"folder/file": b"x"}), call)(*arguments)
    assert caught.value.errno == code


def test_text_is_utf8_with_its_line_ends_kept():
    flash = Flash()
    with flash.open("file", "w") as file:
        file.write("é\r\nb\n")
    assert flash.read("file") == "é\r\nb\n".encode()
    assert list(flash.open("file")) == ["é\r\n", "b\n"]
    assert list(flash.open("file", "rb")) == ["é\r\n".encode(), b"b\n"]


@pytest.fixture(scope="module")
def well_used():
    """A drive after many random changes, and what a dict makes of the same changes."""
    chance, flash, expected = random.Random(1), Flash(), {}
    for _ in range(600):
        path, other = (chance.choice(["", "d/", "d/Sub dir/"]) + chance.choice(NAMES) for _ in "12")
        data = chance.randbytes(chance.choice([0, 1, 511, 512, 513, 20000]))
        action = chance.choice(["write", "delete", "rename", "patch"]) if path in expected else ""
        if action == "delete":
            flash.remove(path.upper())
            del expected[path]
        elif action == "rename" and other in expected:
            flash.rename(path, other)
            expected[other] = expected.pop(path)
        elif action == "patch":
            old = expected[path]
            at = chance.randint(0, len(old))
            with flash.open(path, "r+b") as file:
                file.seek(at)
                file.write(data)
            expected[path] = old[:at] + data + old[at + len(data) :]
        else:
            flash.write(path, data)
            expected[path] = data
    flash.rename("d/Sub dir", "moved")
    return flash, {path.replace("d/Sub dir", "moved"): data for path, data in expected.items()}


def test_the_drive_holds_what_was_written(well_used):
    flash, expected = well_used
    assert flash.files() == expected
    assert Flash.from_image(flash.image()).files() == expected


@pytest.mark.skipif(not (FSCK and MCOPY), reason="needs dosfstools and mtools")
def test_other_fat_programs_agree(well_used, tmp_path):
    flash, expected = well_used
    image = tmp_path / "drive.img"
    image.write_bytes(flash.image())
    subprocess.run([FSCK, "-n", image], check=True)
    for path in filter(str.isascii, expected):
        copied = subprocess.run([MCOPY, "-i", image, f"::{path}", "-"], capture_output=True)
        assert copied.stdout == expected[path], path
