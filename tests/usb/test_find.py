"""Finding the board among the PC's mounts."""

from types import SimpleNamespace

import pytest

from host_sim.errors import UserError
from host_sim.usb.board import find


def mount(path, kind="vfat"):
    path.mkdir(parents=True, exist_ok=True)
    return SimpleNamespace(mountpoint=str(path), fstype=kind)


@pytest.mark.parametrize(
    ("place", "kind"),
    [
        ("media/ann/CIRCUITPY", "vfat"),
        ("run/media/ann/RENAMED", "vfat"),
        ("mnt/chromeos/removable/CIRCUITPY", "9p"),
        ("Volumes/CIRCUITPY 1", "msdos"),
        ("Volumes/RENAMED", "lifs"),
        ("E", "FAT"),
    ],
)
def test_a_board_is_found_among_other_drives(folder_board, mounts, tmp_path, place, kind):
    drive = folder_board(place)
    copy_on_disk = mount(folder_board("home"), "ext4")
    mounts += [copy_on_disk, mount(tmp_path / "stick"), mount(drive, kind), mount(drive, kind)]
    board = find()
    assert board.drive.path == drive
    assert (board.name, board.board_id) == ("Raspberry Pi Pico", "raspberry_pi_pico")
    assert board.version == "10.2.1"


def test_no_board(snail_command, mounts, tmp_path):
    mounts.append(mount(tmp_path / "stick"))
    for command in ["install"], ["push", "billy"], ["saves"]:
        code, _, error = snail_command(*command)
        assert code == 1 and "No CIRCUITPY drive" in error and "--drive" in error


def test_two_boards_are_both_offered_and_neither_is_touched(
    snail_command, folder_board, mounts, contents, tmp_path
):
    drives = folder_board("CIRCUITPY"), folder_board("CIRCUITPY1")
    mounts += map(mount, drives)
    before = contents(tmp_path)
    code, _, error = snail_command("install")
    assert code == 1 and all(f"--drive {drive}  " in error for drive in drives)
    assert contents(tmp_path) == before


def test_a_bootloader_is_told_to_take_circuitpython(mounts, tmp_path):
    mounts.append(mount(tmp_path / "RPI-RP2"))
    (tmp_path / "RPI-RP2/INFO_UF2.TXT").write_text("UF2 Bootloader v3.0")
    for path in None, tmp_path / "RPI-RP2":
        with pytest.raises(UserError, match="bootloader. Copy CircuitPython's UF2"):
            find(path)


@pytest.mark.parametrize("boot_out", [None, b"", b"\xff\0 notes"])
def test_a_folder_that_is_not_a_board(snail_command, tmp_path, contents, boot_out):
    if boot_out is not None:
        (tmp_path / "boot_out.txt").write_bytes(boot_out)
    before = contents(tmp_path)
    code, _, error = snail_command("install", "--drive", tmp_path)
    assert code == 1 and "not a CircuitPython board" in error and contents(tmp_path) == before
    assert "no folder" in snail_command("install", "--drive", tmp_path / "gone")[2]


def test_versions(folder_board):
    assert find(folder_board(version="10.3.0-alpha.1-dirty")).version == "10.3.0-alpha.1-dirty"
    with pytest.raises(UserError, match="8.2.10, and Snailbox needs 9"):
        find(folder_board(version="8.2.10"))
