"""Reads a UF2 file, and refuses one that the emulated RP2040 cannot run."""

import struct
from pathlib import Path

from host_sim.errors import UserError

NVM = 0xFF000
"""Where `nvm` lies in the flash. The firmware ends before it, and the drive follows it."""

_BLOCK = struct.Struct("<8sIIIIII476s4s")
_OPENING, _CLOSING = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_RP2040 = 0xE48BFF56
_FLASH = 0x10000000
_FIX = "Give the .uf2 for the Raspberry Pi Pico from circuitpython.org/downloads."


def read(path: Path) -> bytes:
    """The firmware as it lies at the start of the flash."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. {_FIX}") from None
    if not data.startswith(_OPENING):
        raise UserError(f"{path} is not a UF2 file. {_FIX}")
    damaged = UserError(f"{path} is damaged or cut short. Download it again.")
    if len(data) % _BLOCK.size:
        raise damaged
    image = bytearray(b"\xff" * NVM)
    for opening, _, address, size, _, count, family, payload, closing in _BLOCK.iter_unpack(data):
        if family != _RP2040 and opening == _OPENING:
            raise UserError(f"{path} is for another chip than the RP2040. {_FIX}")
        whole = count * _BLOCK.size <= len(data) and size <= len(payload)
        if (opening, closing) != (_OPENING, _CLOSING) or not whole:
            raise damaged
        start = address - _FLASH
        if not 0 <= start <= NVM - size:
            raise UserError(
                f"{path} does not keep to the flash's first 1,020 KB, as the emulator needs "
                f"(a Pico W's does not). {_FIX}"
            )
        image[start : start + size] = payload[:size]
    if b"Adafruit CircuitPython" not in image:
        raise UserError(f"{path} is not CircuitPython. {_FIX}")
    return bytes(image)
