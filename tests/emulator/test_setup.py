"""What can be checked with no firmware: the refusals."""

import struct
import sys

import pytest

from host_sim.emulator import uf2

RP2040, RP2350 = 0xE48BFF56, 0xE48BFF59


def block(payload=b"Adafruit CircuitPython 10", address=0x10000100, family=RP2040, count=1):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, 0, count, family)
    return head + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def test_a_block_lands_at_its_address_in_erased_flash(tmp_path):
    (tmp_path / "f.uf2").write_bytes(block())
    image = uf2.read(tmp_path / "f.uf2")
    assert image[255:264] == b"\xffAdafruit" and image[511:513] == b"\0\xff"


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
        (block(address=0x10120000), "Pico W"),
        (block(address=0x20000000, family=RP2040), "1,020 KB"),
    ],
    ids=range(9),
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
