"""What the tools write to a FAT image, booted by real CircuitPython. Set SNAIL_FIRMWARE to run."""

import os
import re
from pathlib import Path

import pytest

from host_sim import scaffold
from host_sim.devices.flash import PICO_W_MEGABYTES, Flash
from host_sim.drive import build, compiler
from host_sim.emulator import Emulator
from host_sim.usb import console, push
from host_sim.usb.board import identify
from host_sim.usb.saves import Saves
from tests.usb.fat_drive import FatDrive, new_files

BAD_APP = "import snail\ndef draw():\n    snail.title(None)\n"
PROBE = b"""import os, sys, snail
sys.path.append("/apps/snake")
import duel
print("free", os.statvfs("/")[3] // 2, "save", snail.load(), snail.remember())
print("newer", getattr(snail, "NEWER", 0), getattr(duel, "NEWER", 0))
snail.save("kept")
draw = dict
"""
FIRMWARE = os.environ.get("SNAIL_FIRMWARE", "")
PICO_W = os.environ.get("SNAIL_FIRMWARE_PICO_W", "")


pytestmark = pytest.mark.skipif(not FIRMWARE, reason="SNAIL_FIRMWARE does not name the Pico's UF2")


@pytest.fixture
def plug_in(monkeypatch):
    """Boots the emulator from exactly the bytes of a drive. Gives the board and its flash."""

    def start(drive, panel=None, firmware=FIRMWARE):
        flash = Flash.from_image(drive.flash.image(), bytes(drive.flash.nvm[:]))
        monkeypatch.setattr("host_sim.drive.loaded.Flash", lambda *_: flash)
        return Emulator(firmware, panel=panel, seed=None), flash

    return start


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize("size", [1, PICO_W_MEGABYTES], ids=["pico", "pico_w"])
def test_install_then_a_hand_of_billy(snail_command, monkeypatch, plug_in, boot, panel, size):
    """The drive is just as `snail install` leaves it, so the cards are not seeded."""
    firmware, board_id = (FIRMWARE, "pico") if size == 1 else (PICO_W, "pico_w")
    if not firmware:
        pytest.skip("SNAIL_FIRMWARE_PICO_W does not name the Pico W's UF2")
    files = new_files(f"raspberry_pi_{board_id}") | {"settings.toml": b'SNAIL_TRACE = "1"\n'}
    drive = FatDrive(Flash(files, megabytes=size))
    monkeypatch.setattr("host_sim.usb.board._only_drive", lambda: Path())
    monkeypatch.setattr("host_sim.usb.board.Drive", lambda path: drive)
    assert snail_command("install", "--panel", panel)[0] == 0
    library = drive.names("lib")
    assert "lib/snail/__init__.mpy" in library and not [n for n in library if n.endswith(".py")]

    sim = boot(None, panel)
    pico, flash = plug_in(drive, panel, firmware)
    with pico:
        assert pico.picture.tobytes() == sim.picture.tobytes()
        for player in pico, sim:
            player.press("ok")
        assert "$500" in pico.text and pico.picture.tobytes() == sim.picture.tobytes()
        pico.press("ok")
        assert re.search(r"\[\w+ \w+\]", pico.text), "the player has been dealt two cards"
        if "stand" in pico.text:
            pico.press("down")
        pico.wait(6000)
        assert "?" not in pico.text, "Billy has turned his card over"
        pico.press("back")
        pico.reboot()
        pico.press("ok")
        assert sum(map(int, re.search(r"W(\d) L(\d) P(\d)", pico.text).groups())) == 1

    drive = FatDrive(Flash.from_image(flash.image()))
    code, output, _ = snail_command("doctor")
    assert code == 0, output


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_an_install_as_source_deals_a_hand(fat_board, plug_in, panel):
    drive = fat_board({"settings.toml": b'SNAIL_TRACE = "1"\n'})
    drive.install(build.release(source=True)[0], panel)
    with plug_in(drive, panel)[0] as pico:
        pico.press("ok", "ok")
        assert re.search(r"\[\w+ \w+\]", pico.text)


def test_the_console_shows_a_restart_without_circuitpythons_escapes():
    text, shown = console.Text(), []
    with Emulator(FIRMWARE, "hi", files={"apps/hi.py": "print('héllo')\ndraw = dict"}) as pico:
        port = pico.board.serial._port
        pass_on = port.on_serial_data
        port.on_serial_data = lambda data: (shown.append(text.add(bytes(data))), pass_on(data))
        pico.ctrl_c()
        pico.wait(1000)
        pico.type("\x04")
        pico.run(10_000, lambda: "héllo" in "".join(shown))
    assert "code.py output:\n" in "".join(shown) and "héllo" in "".join(shown)
    assert "\\x" not in "".join(shown)


def test_a_traceback_names_the_apps_line_and_the_firmwares_function():
    with Emulator(FIRMWARE, "bad", files={"apps/bad.py": BAD_APP}, strict=False) as pico:
        assert re.search(r'"snail", line \d+, in title', pico.console)
        line = 1 + BAD_APP[: BAD_APP.index("title")].count("\n")
        assert pico.lines[0] == f"bad.py line {line}"


def test_an_installed_image_boots_with_its_pushed_app_and_restored_save(
    fat_board, tmp_path, plug_in
):
    drive = fat_board({"settings.toml": b'SNAIL_TRACE = "1"\n'})
    drive.install(build.release()[0])
    push.plan(identify(drive), push.gather([scaffold.create(f"{tmp_path}/aaa")])).apply()
    stamp = Saves(drive, simulated=False).send({"aaa": "41"})

    pico, flash = plug_in(drive)
    with pico:
        assert "Aaa" in pico.text and "Billy" in pico.text
        pico.press("ok", "ok")
        assert "Rolls 1" in pico.text and "Sixes 4" in pico.text

    after = fat_board(image=flash.image())
    saves = Saves(after, simulated=False)
    assert (saves.header.inbox, saves.waiting, saves.blobs["aaa"]) == (stamp, {}, "41")
    assert identify(after).board_id == "raspberry_pi_pico"
    assert not after.install(build.release()[0]).writes


@pytest.mark.skipif(not PICO_W, reason="SNAIL_FIRMWARE_PICO_W does not name the Pico W's UF2")
def test_a_full_pico_w_is_updated_and_keeps_its_save(plug_in):
    files = new_files("raspberry_pi_pico_w") | {
        "settings.toml": b'SNAIL_TRACE = "1"\nSNAIL_START = "probe"\n',
        "apps/probe.py": PROBE,
    }
    drive = FatDrive(Flash(files, megabytes=PICO_W_MEGABYTES))
    drive.install(build.release()[0], "eink29")
    pico, flash = plug_in(drive, "eink29", PICO_W)
    with pico:
        pico.wait(5000)
        assert int(re.search(r"free (\d+)", pico.console)[1]) >= 50

    drive = FatDrive(Flash.from_image(flash.image(), bytes(flash.nvm[:])))
    drive.flash.write("book.txt", bytes(drive.space()[0] - 8192))
    newer = {
        name: data + b"\nNEWER = 1\n" if re.fullmatch(r"(lib/snail|apps)/.*\.py", name) else data
        for name, data in build.build().items()
    }
    change = drive.install(compiler.bundled().compile_files(newer))
    assert len(change.writes) > 100 and not change.backups
    pico, _ = plug_in(drive, "eink29", PICO_W)
    with pico:
        assert "save kept" in pico.console
        assert "newer 1 1" in pico.console
