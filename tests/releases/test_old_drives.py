"""Drives, folders and backups that release 1.0.0 wrote, opened and updated by this release."""

import os

import pytest

from host_sim.devices.flash import Flash
from host_sim.drive import build, record
from host_sim.drive.folder import NVM
from host_sim.emulator import Emulator
from tests.usb.fat_drive import FatDrive

FIRMWARE = os.environ.get("SNAIL_FIRMWARE", "")


def saves_of(sim, names):
    return {name: sim.blob(name) for name in names}


def test_the_list_of_its_files_is_that_of_the_real_release(frozen):
    built = {name[6:]: data for name, data in frozen.items() if name.startswith("built/")}
    ours = {name: it for name, it in built.items() if name in record.earlier_releases()[0]}
    assert len(ours) > 100 and set(built) - set(ours) <= {
        NVM, "settings.toml", "saves/a/save.bin", "saves/b/save.bin", "saves/guard.bin"
    }  # fmt: skip
    assert record.digests_of(ours).items() <= record.earlier_releases()[0].items()


@pytest.mark.parametrize("has_record", [True, False])
def test_a_board_is_updated_and_keeps_all_that_is_the_users(
    old_drive, expected, snail_command, boot, tmp_path, monkeypatch, has_record
):
    monkeypatch.setattr("os.fsync", lambda handle: None)
    drive, files = tmp_path / "CIRCUITPY", old_drive("board")
    files["apps/snake.py"] += b"# my change\n"
    files["lib/snail/context.py"] += b"# my change\n"
    if not has_record:
        lost = [record.INSTALLED, *expected["adafruit"]]
        files = {name: data for name, data in files.items() if name not in lost}
    build.write(files, drive)

    code, output, error = snail_command("install", "--drive", drive)
    assert code == 0, error
    after = dict(build.read_tree(drive))
    release = build.release()[0]
    mine = ["settings.toml", "apps/snake.py", "apps/dice.py", "saves/a/save.bin", NVM]
    assert all(after[name] == files[name] for name in mine)
    assert all(after[name] == data for name, data in release.items() if name not in mine)
    assert {name for name in after if name.startswith("lib/")} <= set(release)
    assert [name for name in after if name.startswith("backup/")] == ["backup/lib/snail/context.py"]
    assert "Kept your own apps/snake.py." in output

    sim = boot(drive=drive)
    saves = expected["saves"]["board"]
    assert saves_of(sim, saves) == saves and sim.picture.size == (296, 128)
    sim.open("Billy")
    assert "$505" in sim.text


@pytest.mark.parametrize("folder", ["simulator", "built"])
def test_a_folder_plays_on_todays_firmware_with_its_saves(
    old_drive, expected, boot, tmp_path, folder
):
    files = old_drive(folder)
    files["apps/snake.py"] += b"# my change\n"
    build.write(files, tmp_path / folder)
    sim = boot(drive=tmp_path / folder)
    saves = expected["saves"][folder]
    assert saves_of(sim, saves) == saves
    assert build.firmware().items() <= sim.drive.files.items()
    assert sim.drive.files["apps/snake.py"] == files["apps/snake.py"]
    sim.open("Billy")
    assert "$505" in sim.text


def test_a_backup_is_restored(frozen, snail_command, boot, tmp_path):
    (tmp_path / "backup.json").write_bytes(frozen["backup.json"])
    assert snail_command("saves", "restore", tmp_path / "backup.json", "--sim")[0] == 0
    sim = boot(drive=tmp_path / "data/drive")
    assert saves_of(sim, ["billy", "dice"]) == {"billy": "505 1 1 0", "dice": "4"}


@pytest.mark.skipif(not FIRMWARE, reason="SNAIL_FIRMWARE does not name the Pico's UF2")
def test_a_crowded_board_is_updated_and_real_circuitpython_finds_its_saves(old_drive, monkeypatch):
    files = old_drive("board")
    nvm = files.pop(NVM)
    files["settings.toml"] += b'SNAIL_TRACE = "1"\nSNAIL_START = "billy"\n'
    drive = FatDrive(Flash(files))
    drive.flash.write("filler", bytes(drive.space()[0] - 160 * 1024))  # this release is larger
    drive.install(build.release()[0])

    flash = Flash.from_image(drive.flash.image(), nvm)
    monkeypatch.setattr("host_sim.drive.loaded.Flash", lambda *_: flash)
    with Emulator(FIRMWARE, panel="eink29", seed=None) as pico:
        assert "$505" in pico.text
