"""Plugs Blinka's pins, buses and delays into the simulated chip whose thread is running."""

import errno
import functools
import importlib
import os
import threading
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from host_sim.simulator.machine import Machine

MODULES = {"busio", "digitalio", "displayio", "fourwire", "busdisplay", "i2cdisplaybus"}
MODULES |= {"bitmaptools", "terminalio", "vectorio", "micropython", "adafruit_bus_device"}


class _Running(threading.local):
    machine: "Machine"


running = _Running()


class Pin:
    """What Blinka's digitalio drives."""

    OUT, IN = 0, 1
    PULL_NONE, PULL_UP, PULL_DOWN = range(3)

    def __init__(self, gpio: int) -> None:
        self.id = gpio
        self._pull: int | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pin) and other.id == self.id

    def __hash__(self) -> int:
        return self.id

    def __repr__(self) -> str:
        return f"board.GP{self.id}"

    def init(self, mode: int = IN, pull: int | None = None) -> None:
        self._pull = pull

    def value(self, level: int | None = None) -> bool | None:
        rig = running.machine.live_rig()
        if level is not None:
            rig.drive(self.id, bool(level))
            return None
        sensed = rig.sense(self.id)
        return self._pull == self.PULL_UP if sensed is None else sensed


class _Spi:
    """What Blinka's busio.SPI drives."""

    MSB = 0

    def __init__(self, port: tuple[int, int]) -> None:
        self._port = port
        self.frequency = 100_000

    def init(self, baudrate: int, **_: Any) -> None:
        self.frequency = baudrate

    def write(self, data: bytes, start: int = 0, end: int | None = None) -> None:
        rig = running.machine.live_rig()
        if self._port == (rig.wires.get("sck"), rig.wires.get("mosi")):
            rig.spi_write(bytes(data[start:end]))

    def write_readinto(self, out: bytes, into: bytearray, *bounds: Any) -> None:
        self.write(out, *bounds[:2])


class _I2c:
    """What Blinka's busio.I2C drives."""

    def __init__(self, scl: Pin, sda: Pin) -> None:
        if sda.id & 1 or scl.id & 3 != sda.id & 3 | 1:
            raise ValueError("Invalid pins")
        wires = running.machine.rig.wires
        if (scl.id, sda.id) != (wires.get("scl"), wires.get("sda")):
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")

    def writeto(self, address: int, data: bytes, stop: bool = True) -> None:
        if not running.machine.live_rig().i2c_write(address, bytes(data)):
            raise OSError(errno.ENODEV, "No such device")


class _Remembered:
    """Blinka asks its detector dozens of slow questions at each SPI transaction."""

    def __init__(self, subject: object) -> None:
        self._subject = subject

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, answer := getattr(self._subject, name))
        return answer


@functools.cache
def _prepare() -> None:
    os.environ["BLINKA_OS_AGNOSTIC"] = "1"
    seam = "adafruit_blinka.microcontroller.generic_agnostic_board."
    # The RP2040 has its SPI clocks on GPIO 2, 6, 10... and each one's MOSI on the next, modulo 16.
    ports = [
        ((sck, mosi), Pin(sck), Pin(mosi), None)
        for sck in range(2, 30, 4)
        for mosi in range(3, 30, 4)
        if sck & 8 == mosi & 8
    ]
    vars(importlib.import_module(seam + "pin")).update(Pin=Pin, spiPorts=ports)
    vars(importlib.import_module(seam + "spi")).update(SPI=_Spi)

    busio: Any = importlib.import_module("busio")
    # On this board of Blinka's, I2C would not be told its pins.
    busio.I2C.init = lambda bus, scl, sda, frequency: setattr(bus, "_i2c", _I2c(scl, sda))
    found = busio.detector
    busio.detector = SimpleNamespace(board=_Remembered(found.board), chip=_Remembered(found.chip))
    importlib.import_module("displayio")._stop_background()
    time = SimpleNamespace(
        sleep=lambda seconds: running.machine.sleep(seconds * 1000),
        monotonic=lambda: running.machine.now / 1000,
    )
    for name in "fourwire", "busdisplay", "i2cdisplaybus", "displayio._displaycore":
        vars(importlib.import_module(name)).update(time=time)


def module(name: str) -> ModuleType:
    _prepare()
    return importlib.import_module(name)


def power_on() -> None:
    """Blinka's displays outlive a simulated board; the next board must not find them."""
    displayio: Any = module("displayio")
    displayio.displays.clear()
    displayio.display_buses.clear()
    displayio._group.circuitpython_splash._in_group = False
