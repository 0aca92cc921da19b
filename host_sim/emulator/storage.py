"""Backs the chip's `nvm` and drive with the simulator's flash, which counts wear and can fail."""

from host_sim.devices.flash import Flash, PowerCut
from host_sim.devices.flash.chip import SECTOR
from host_sim.emulator.chip import Chip
from host_sim.emulator.uf2 import Firmware
from host_sim.errors import UserError

_PROGRAM = 0x02
_READ_ID = 0x9F
_ERASES = {0x20: SECTOR, 0xD8: 16 * SECTOR}


def attach(chip: Chip, firmware: Firmware, flash: Flash, has_4_mb: bool = False) -> None:
    """Copy `flash` onto the chip, and from then on make each erase and program in both."""
    cells, seen, interface = flash.chip.cells, chip.mcu.flash, chip.mcu.ssi
    nvm = firmware.nvm_start
    if has_4_mb:
        _report_4_mb(chip)
    elif len(cells) - flash.drive_start > firmware.drive_bytes:
        room = firmware.drive_bytes // 1024
        raise UserError(f"The files do not fit the emulated board's {room:,} KB. Remove some.")
    seen[nvm : nvm + len(cells)] = cells
    plain = interface._apply_command

    def apply() -> None:
        command = bytes(interface._tx_buffer)
        address = int.from_bytes(command[1:4]) - nvm
        writes = interface._write_enabled and len(command) >= 4 and 0 <= address < len(cells)
        if not (writes and command[0] in (_PROGRAM, *_ERASES)):
            plain()
            return
        interface._write_enabled = False
        size = _ERASES.get(command[0], len(command) - 4)
        try:
            if command[0] == _PROGRAM:
                flash.chip.program(address, command[4:])
            else:
                for sector in range(address, address + size, SECTOR):
                    flash.chip.erase(sector)
        except PowerCut:
            chip.cut_power()
        seen[nvm + address : nvm + address + size] = cells[address : address + size]

    interface._apply_command = apply


def _report_4_mb(chip: Chip) -> None:
    """CircuitPython sizes its drive by the last byte of the flash's ID, which is a power of two."""
    interface = chip.mcu.ssi
    plain = interface._shift_byte

    def shift(byte: int) -> int:
        answer: int = plain(byte)
        return (
            22 if interface._tx_buffer[0] == _READ_ID and len(interface._tx_buffer) == 4 else answer
        )

    interface._shift_byte = shift
