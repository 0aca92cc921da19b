"""`microcontroller.nvm`, written the way each of CircuitPython's ports writes it."""

from typing import overload

from host_sim.devices.flash.chip import SECTOR, Chip, PowerCut


class Nvm:
    """The RP2040's and RP2350's. A write over anything but 0xFF erases and rewrites all of it."""

    BLANK = b"\xff"

    def __init__(self, chip: Chip, start: int, size: int) -> None:
        self._chip = chip
        self._addresses = range(start, start + size)

    def __len__(self) -> int:
        return len(self._addresses)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> bytearray: ...
    def __getitem__(self, index: int | slice) -> int | bytearray:
        if isinstance(index, int):
            return self._chip.cells[self._addresses[index]]
        span = self._span(index)
        return self._chip.cells[span.start : span.stop]

    def __setitem__(self, index: int | slice, value: int | bytes | bytearray | memoryview) -> None:
        if isinstance(index, int):
            if not isinstance(value, int):
                raise TypeError(f"can't convert {type(value).__name__} to int")
            self._write(self._addresses[index], bytes([value]))
            return
        if not isinstance(value, bytes | bytearray | memoryview):
            raise NotImplementedError("array/bytes required on right side")
        span = self._span(index)
        if len(span) != len(value):
            raise ValueError("Slice and value different lengths.")
        if span:
            self._write(span.start, bytes(value))

    def _span(self, index: slice) -> range:
        if index.step not in (None, 1):
            raise NotImplementedError("only slices with step=1 (aka None) are supported")
        return self._addresses[index]

    def _write(self, address: int, data: bytes) -> None:
        if self._chip.cells.count(0xFF, address, address + len(data)) == len(data):
            self._chip.program(address, data)
        else:
            self._rewrite(self._addresses, address, data)

    def _rewrite(self, block: range, address: int, data: bytes) -> None:
        """Erase a block and program it again, with `data` laid over what it held."""
        contents = self._chip.cells[: self._addresses.stop]
        contents[address : address + len(data)] = data
        for sector in block[::SECTOR]:
            self._chip.erase(sector)
        self._chip.program(block.start, contents[block.start : block.stop])


class OneBlockNvm(Nvm):
    """The SAMD51's. It is a single erase block, and every write erases it."""

    def _write(self, address: int, data: bytes) -> None:
        self._rewrite(self._addresses, address, data)


class PagedNvm(Nvm):
    """The nRF52's. Every write erases the 4 KB pages that it touches."""

    def _write(self, address: int, data: bytes) -> None:
        for page in range(address - address % SECTOR, address + len(data), SECTOR):
            self._rewrite(range(page, page + SECTOR), address, data)


class BlobNvm(Nvm):
    """The ESP32's. It is one value in ESP-IDF's key-value store, deleted and set at every write.

    That store never returns part of a value, and CircuitPython reads a missing one as zeros.
    """

    BLANK = b"\0"

    def _write(self, address: int, data: bytes) -> None:
        if not self._chip.powered:
            raise PowerCut
        try:
            self._rewrite(self._addresses, address, data)
        except PowerCut:
            self._chip.cells[self._addresses.start : self._addresses.stop] = bytes(len(self))
            raise
