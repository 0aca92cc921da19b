"""The drive as 512-byte blocks, behind the two caches that decide which sectors get erased.

CircuitPython gathers writes in a copy of one flash sector, and writes it back when another sector
is written or anything is read; the ESP32 port writes it back at once. Above that, FatFs keeps one
block, the window, through which go the FAT, folders and parts of blocks.
"""

import errno
import os

from host_sim.devices.flash.chip import SECTOR, Chip, PowerCut

BLOCK = 512


def error(code: int, path: str | None = None) -> OSError:
    """The OSError that the board raises for an errno."""
    return OSError(code, os.strerror(code), path)


class Disk:
    """One power-on's view of the drive. What it has not flushed is lost with it."""

    def __init__(self, chip: Chip, start: int, caches_writes: bool = True) -> None:
        self._caches_writes = caches_writes
        self._chip = chip
        self._start = start
        self._cache = bytearray()
        self._cached: int | None = None
        self._window = bytearray(BLOCK)
        self._shown: int | None = None
        self._dirty = False
        self._abandoned = False
        self.blocks = (len(chip.cells) - start) // BLOCK

    @property
    def alive(self) -> bool:
        return self._chip.powered and not self._abandoned

    def abandon(self) -> None:
        """Stop files left open before a reset from writing after it."""
        self._abandoned = True

    def read(self, block: int, count: int = 1) -> bytearray:
        self._flush()
        address = self._address(block, count)
        data = self._chip.cells[address : address + count * BLOCK]
        if self._dirty and self._shown is not None and block <= self._shown < block + count:
            at = (self._shown - block) * BLOCK
            data[at : at + BLOCK] = self._window
        return data

    def write(self, block: int, data: bytes | bytearray | memoryview) -> None:
        address = self._address(block, len(data) // BLOCK)
        for at in range(0, len(data), BLOCK):
            offset = (address + at) % SECTOR
            sector = address + at - offset
            if sector != self._cached:
                self._flush()
                self._cache = self._chip.cells[sector : sector + SECTOR]
                self._cached = sector
            self._cache[offset : offset + BLOCK] = data[at : at + BLOCK]
            if block + at // BLOCK == self._shown:
                self._window[:] = self._cache[offset : offset + BLOCK]
                self._dirty = False
        if not self._caches_writes:
            self._flush()

    def view(self, block: int) -> bytearray:
        """Move the window to a block and return it, to be read."""
        if block != self._shown:
            self.write_window()
            self._window = self.read(block)
            self._shown = block
        return self._window

    def edit(self, block: int, *, blank: bool = False) -> bytearray:
        """Move the window to a block and return it, to be changed. A blank one is not read."""
        if blank:
            self.write_window()
            self._window = bytearray(BLOCK)
            self._shown = block
        elif block != self._shown:
            self.view(block)
        self._dirty = True
        return self._window

    def write_window(self) -> None:
        if self._dirty and self._shown is not None:
            self.write(self._shown, self._window)

    def sync(self) -> None:
        self.write_window()
        self._flush()

    def _flush(self) -> None:
        if self._cached is not None:
            if self._abandoned:
                raise PowerCut
            self._chip.erase(self._cached)
            self._chip.program(self._cached, self._cache)
            self._cached = None

    def _address(self, block: int, count: int) -> int:
        if not 0 <= block <= self.blocks - count:
            raise error(errno.EIO)
        return self._start + block * BLOCK
