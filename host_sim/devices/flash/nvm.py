"""`microcontroller.nvm`, written the way CircuitPython's RP2040 port writes it."""

from typing import overload

from host_sim.devices.flash.chip import SECTOR, Chip


class Nvm:
    """A byte array on the chip. A write over anything but 0xFF erases and rewrites all of it."""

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
        chip, start = self._chip, self._addresses.start
        if chip.cells.count(0xFF, address, address + len(data)) == len(data):
            chip.program(address, data)
            return
        contents = self[:]
        contents[address - start : address - start + len(data)] = data
        for sector in self._addresses[::SECTOR]:
            chip.erase(sector)
        chip.program(start, contents)
