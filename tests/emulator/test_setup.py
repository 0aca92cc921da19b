"""What can be checked with no firmware: the refusals."""

import struct
import sys

import pytest

from host_sim.emulator import uf2

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59
NAME = b"Adafruit CircuitPython 10"


def drive_at(start):
    return struct.pack("<H2sII", 7, b"CP", 0x10084670, start)


def block(payload=NAME, address=0x10000100, family=RP2040, count=1):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, 0, count, family)
    return head + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def test_a_block_lands_at_its_address_in_erased_flash(tmp_path):
    (tmp_path / "f.uf2").write_bytes(block())
    image = uf2.read(tmp_path / "f.uf2").image
    assert image[255:264] == b"\xffAdafruit" and image[511:513] == b"\0\xff"


@pytest.mark.parametrize(
    ("record", "nvm", "drive_kb"),
    [
        (b"", 0xFF000, 1024),
        (drive_at(0x100000), 0xFF000, 1024),
        (drive_at(0x181000), 0x180000, 508),
    ],
    ids=["no record", "Pico", "Pico W"],
)
def test_the_firmware_says_where_nvm_and_the_drive_lie(tmp_path, record, nvm, drive_kb):
    (tmp_path / "f.uf2").write_bytes(block(NAME + record))
    firmware = uf2.read(tmp_path / "f.uf2")
    assert (firmware.nvm_start, firmware.drive_bytes) == (nvm, drive_kb * 1024)


@pytest.mark.parametrize("command", ["sim", "bench"])
@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "not a UF2"),
        (b"<!DOCTYPE html>", "not a UF2"),
        (block()[:300], "cut short"),
        (block(count=2), "cut short"),
        (block() + bytes(512), "damaged"),
        (block(family=RP2350), "another chip"),
        (block(b"MicroPython"), "not CircuitPython"),
        (block(address=0x10120000), "no room for a drive"),
        (block(address=0x20000000, family=RP2040), "2 MB"),
        (block(NAME + drive_at(0x400000)), "no room for a drive"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_refused_with_the_cause(snail_command, tmp_path, command, contents, cause):
    (tmp_path / "f.uf2").write_bytes(contents)
    code, _, err = snail_command(command, "--firmware", tmp_path / "f.uf2")
    assert code == 1 and cause in err


def test_a_missing_emulator_says_what_to_install(snail_command, tmp_path, monkeypatch):
    (tmp_path / "f.uf2").write_bytes(block())
    monkeypatch.setitem(sys.modules, "rp2040py.device.bootrom", None)
    code, _, err = snail_command("sim", "--firmware", tmp_path / "f.uf2")
    assert code == 1 and "pip install rp2040py" in err
