"""CircuitPython's `busio` on an RP2040, which has two units of each bus, each on certain pins."""

import errno
from enum import Enum
from typing import Any

from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import Pin, PinState, Use

Parity = Enum("Parity", "ODD EVEN")


def _part(buffer: Any, start: int, end: int | None) -> memoryview:
    view = memoryview(buffer.encode() if isinstance(buffer, str) else buffer)
    return view[start:end].cast("B")


class _Bus(Peripheral):
    def _take(self, use: Use, unit: int) -> None:
        pins, name = self._chip.pins, f"{use.upper()}{unit}"
        if not self._chip.is_rp2:
            name = f"{use.upper()} on {self._held[0].id}"
        if name in pins.peripherals:
            raise ValueError(f"{use.upper()} peripheral in use")
        self._unit, pins.peripherals[name] = name, use
        for pin in self._held:
            pins.set(pin, PinState(use))

    def _receive(self, pin: Pin, count: int) -> bytes:
        """At most `count` of the bytes that a test has queued on a pin."""
        waiting = self._chip.pins.incoming[pin.id]
        data = bytes(waiting[:count])
        del waiting[:count]
        return data


class _LockedBus(_Bus):
    _locked = False

    def try_lock(self) -> bool:
        self._check()
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._check()
        self._locked = False

    def _check_lock(self) -> None:
        self._check()
        if not self._locked:
            raise RuntimeError("Function requires lock")


class SPI(_LockedBus):
    def __init__(
        self,
        clock: Pin,
        MOSI: Pin | None = None,
        MISO: Pin | None = None,
        half_duplex: bool = False,
    ) -> None:
        super().__init__(clock=clock, mosi=MOSI, miso=MISO)
        if not (MOSI or MISO):
            raise ValueError("Must provide MISO or MOSI pin")
        if half_duplex:
            raise NotImplementedError("half_duplex")
        unit = clock.id // 8 % 2
        for pin, place in (MISO, 0), (clock, 2), (MOSI, 3):
            if pin and self._chip.is_rp2 and (pin.id // 8 % 2, pin.id % 4) != (unit, place):
                raise ValueError("Invalid pins")
        self._take("spi", unit)
        self._clock, self._mosi, self._miso = clock, MOSI, MISO
        self._hz = 250_000

    @property
    def frequency(self) -> int:
        self._check()
        return self._hz

    def configure(
        self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8
    ) -> None:
        self._check_lock()
        for name, value, low in ("polarity", polarity, 0), ("phase", phase, 0), ("bits", bits, 8):
            if not low <= value <= low + 1:
                raise ValueError(f"{name} must be {low}-{low + 1}")
        self._hz = baudrate

    def write(self, buffer: Any, *, start: int = 0, end: int | None = None) -> None:
        self._check_lock()
        if self._mosi is None:
            raise ValueError("No mosi pin")
        rig, data = self._chip.rig, bytes(_part(buffer, start, end))
        if (self._clock.id, self._mosi.id) == (rig.wires.get("sck"), rig.wires.get("mosi")):
            rig.spi_write(data)
        else:
            self._chip.pins.sent[self._mosi.id] += data

    def readinto(
        self, buffer: Any, *, start: int = 0, end: int | None = None, write_value: int = 0
    ) -> None:
        into = _part(buffer, start, end)
        if self._mosi:
            self.write(bytes([write_value & 0xFF]) * len(into))
        self._read(into)

    def write_readinto(
        self,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        out, into = _part(out_buffer, out_start, out_end), _part(in_buffer, in_start, in_end)
        if len(out) != len(into):
            raise ValueError("buffer slices must be of equal length")
        self.write(out)
        self._read(into)

    def _read(self, into: memoryview) -> None:
        self._check_lock()
        data = self._receive(self._miso, len(into)) if self._miso else b""
        into[:] = data.ljust(len(into), b"\0")


class I2C(_LockedBus):
    def __init__(self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255) -> None:
        super().__init__(scl=scl, sda=sda)
        if self._chip.is_rp2 and (sda.id % 2 or scl.id % 4 != sda.id % 4 + 1):
            raise ValueError("Invalid pins")
        pins, wires = self._chip.pins, self._chip.rig.wires
        self._has_panel = (scl.id, sda.id) == (wires.get("scl"), wires.get("sda"))
        # A device that a test attaches is on whichever bus is opened, and brings its resistors.
        if not (pins.i2c_devices or (pins.outside_level(scl.id) and pins.outside_level(sda.id))):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._take("i2c", sda.id // 2 % 2)

    def probe(self, address: int) -> bool:
        self._check_lock()
        return address in self._chip.pins.i2c_devices or self._to_panel(address, b"")

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def writeto(self, address: int, buffer: Any, *, start: int = 0, end: int | None = None) -> None:
        self._transfer(address, bytes(_part(buffer, start, end)), 0)

    def readfrom_into(
        self, address: int, buffer: Any, *, start: int = 0, end: int | None = None
    ) -> None:
        self.writeto_then_readfrom(address, b"", buffer, in_start=start, in_end=end)

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        into = _part(in_buffer, in_start, in_end)
        into[:] = self._transfer(address, bytes(_part(out_buffer, out_start, out_end)), len(into))

    def _transfer(self, address: int, data: bytes, wanted: int) -> bytes:
        self._check_lock()
        device = self._chip.pins.i2c_devices.get(address)
        if not (device or self._to_panel(address, data)):
            raise OSError(errno.ENODEV, "No such device")
        answer = device(data, wanted) if device else None
        return bytes(answer or b"")[:wanted].ljust(wanted, b"\xff")

    def _to_panel(self, address: int, data: bytes) -> bool:
        return self._has_panel and self._chip.rig.i2c_write(address, data)


class UART(_Bus):
    def __init__(
        self,
        tx: Pin | None = None,
        rx: Pin | None = None,
        *,
        rts: Pin | None = None,
        cts: Pin | None = None,
        baudrate: int = 9600,
        bits: int = 8,
        parity: Parity | None = None,
        stop: int = 1,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        if tx is None and rx is None:
            raise ValueError("tx and rx cannot both be None")
        super().__init__(tx=tx, rx=rx, rts=rts, cts=cts)
        unit = (self._held[0].id + 4) // 8 % 2
        for place, pin in enumerate((tx, rx, cts, rts)):
            if pin and self._chip.is_rp2 and ((pin.id + 4) // 8 % 2, pin.id % 4) != (unit, place):
                raise ValueError("Invalid pins")
        self._take("uart", unit)
        self._tx, self._rx = tx, rx
        if rx:
            self._chip.pins.buffer_sizes[rx.id] = receiver_buffer_size
        self.baudrate, self.timeout = baudrate, timeout

    @property
    def in_waiting(self) -> int:
        self._check()
        return len(self._chip.pins.incoming[self._rx.id]) if self._rx else 0

    def reset_input_buffer(self) -> None:
        if self._rx:
            self._receive(self._rx, self.in_waiting)

    def write(self, buffer: Any) -> int:
        self._check()
        if self._tx is None:
            raise ValueError("No tx pin")
        data = _part(buffer, 0, None)
        self._chip.pins.sent[self._tx.id] += data
        return len(data)

    def read(self, nbytes: int | None = None) -> bytes | None:
        return self._read(nbytes, until=None)

    def readline(self) -> bytes | None:
        return self._read(None, until=b"\n")

    def readinto(self, buffer: Any) -> int | None:
        into = _part(buffer, 0, None)
        data = self.read(len(into)) or b""
        into[: len(data)] = data
        return len(data) or None

    def _read(self, count: int | None, until: bytes | None) -> bytes | None:
        """Read byte by byte, waiting up to `timeout` for each."""
        if self._rx is None:
            raise ValueError("No rx pin")
        data = bytearray()
        while len(data) != count and not (until and data.endswith(until)):
            self._chip.sleep(1000 * self.timeout, lambda: self.in_waiting > 0)
            if not self.in_waiting:
                break
            data += self._receive(self._rx, 1)
        return bytes(data) or None
