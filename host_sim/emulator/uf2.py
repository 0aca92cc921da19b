"""Reads a UF2 file, and refuses one that the emulated RP2040 cannot run."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from host_sim.errors import UserError

_FLASH_BYTES = 2 << 20
_NVM_BYTES = 4096
_PICO_DRIVE_START = 1 << 20
_BLOCK = struct.Struct("<8sIIIIII476s4s")
_OPENING, _CLOSING = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_RP2040 = 0xE48BFF56
_FLASH = 0x10000000
_FIX = "Give the .uf2 for the Raspberry Pi Pico or Pico W from circuitpython.org/downloads."
# The Pico SDK's record of a block device: its type (7), CircuitPython's tag, a pointer into the
# flash for its name, and where it starts.
_DRIVE_RECORD = re.compile(rb"\x07\x00CP...\x10(....)", re.DOTALL)


@dataclass(frozen=True)
class Firmware:
    """The flash holds the firmware, then `nvm`, and then the drive."""

    image: bytes
    """All of the flash that lies before `nvm`."""

    @property
    def nvm_start(self) -> int:
        return len(self.image)

    @property
    def has_radio(self) -> bool:
        return b"raspberry_pi_pico_w" in self.image

    @property
    def drive_bytes(self) -> int:
        return _FLASH_BYTES - self.nvm_start - _NVM_BYTES

    @property
    def drive_megabytes(self) -> float:
        return self.drive_bytes / (1 << 20)


def read(path: Path) -> Firmware:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. {_FIX}") from None
    if not data.startswith(_OPENING):
        raise UserError(f"{path} is not a UF2 file. {_FIX}")
    damaged = UserError(f"{path} is damaged or cut short. Download it again.")
    if len(data) % _BLOCK.size:
        raise damaged
    image = bytearray(b"\xff" * _FLASH_BYTES)
    end = 0
    for opening, _, address, size, _, count, family, payload, closing in _BLOCK.iter_unpack(data):
        if family != _RP2040 and opening == _OPENING:
            raise UserError(f"{path} is for another chip than the RP2040. {_FIX}")
        whole = count * _BLOCK.size <= len(data) and size <= len(payload)
        if (opening, closing) != (_OPENING, _CLOSING) or not whole:
            raise damaged
        start = address - _FLASH
        if not 0 <= start <= _FLASH_BYTES - size:
            raise UserError(f"{path} reaches outside the emulated flash's 2 MB. {_FIX}")
        image[start : start + size] = payload[:size]
        end = max(end, start + size)
    if b"Adafruit CircuitPython" not in image:
        raise UserError(f"{path} is not CircuitPython. {_FIX}")
    record = _DRIVE_RECORD.search(image)
    drive_start = int.from_bytes(record[1], "little") if record else _PICO_DRIVE_START
    if not end + _NVM_BYTES <= drive_start < _FLASH_BYTES or drive_start % _NVM_BYTES:
        raise UserError(f"{path} leaves no room for a drive in the emulated flash's 2 MB. {_FIX}")
    return Firmware(bytes(image[: drive_start - _NVM_BYTES]))
