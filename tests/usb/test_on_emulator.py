"""What the tools write to a FAT image, booted by real CircuitPython. Set SNAIL_FIRMWARE to run."""

import os

import pytest

from host_sim import scaffold
from host_sim.devices.flash import Flash
from host_sim.drive.build import build
from host_sim.usb import push
from host_sim.usb.board import identify
from host_sim.usb.saves import Saves

FIRMWARE = os.environ.get("SNAIL_FIRMWARE", "")


@pytest.mark.skipif(not FIRMWARE, reason="SNAIL_FIRMWARE does not name the Pico's UF2")
def test_an_installed_image_boots_with_its_pushed_app_and_restored_save(
    fat_board, tmp_path, monkeypatch
):
    from host_sim.emulator import Emulator

    drive = fat_board({"settings.toml": b'SNAIL_TRACE = "1"\n'})
    drive.install(build())
    push.plan(identify(drive), push.gather([scaffold.create(f"{tmp_path}/aaa")])).apply()
    stamp = Saves(drive, simulated=False).send({"aaa": "41"})

    flash = Flash.from_image(drive.flash.image())
    monkeypatch.setattr("host_sim.drive.loaded.Flash", lambda *_: flash)
    with Emulator(FIRMWARE, seed=None) as pico:
        assert "Aaa" in pico.text and "Billy" in pico.text
        pico.press("ok", "ok")
        assert "Rolls 1" in pico.text and "Sixes 4" in pico.text

    after = fat_board(image=flash.image())
    saves = Saves(after, simulated=False)
    assert (saves.header.inbox, saves.waiting, saves.blobs["aaa"]) == (stamp, {}, "41")
    assert identify(after).board_id == "raspberry_pi_pico"
    assert not after.install(build()).writes
