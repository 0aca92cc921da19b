"""The simulated chip as a program meets it: virtual time, power, pins and the watchdog."""

import random
import threading
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum
from types import MappingProxyType, ModuleType
from typing import Any, Protocol, Self

from host_sim.devices.flash import Flash
from host_sim.devices.rig import Rig
from host_sim.network.recorded import Recorded
from host_sim.simulator.pins import Pin, Pins
from host_sim.simulator.radio import Radio
from host_sim.simulator.speaker import Speaker
from host_sim.simulator.watchdog import WatchDog, WatchDogTimeout

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 65_000  # as on a board, where it brings wrapping bugs to light early
CLOCK_READ_MS = 0.005  # reading the clock takes time, so that a loop which waits on it ends

ResetReason = Enum("ResetReason", "POWER_ON SOFTWARE WATCHDOG")
RunReason = Enum("RunReason", "STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD")


class Halt(BaseException):
    """Unwinds the program once the chip has lost power or been reset."""


class ReloadException(BaseException):
    """What CircuitPython raises in the running program when a PC writes to the drive."""


class Scanner(Protocol):
    """Reads keys in the background, as time passes."""

    def scan_until(self, now: float) -> None: ...


class Chip:
    def __init__(
        self,
        flash: Flash,
        make_rig: Callable[[Callable[[], float]], Rig],
        settings: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        """`make_rig` is given the chip's clock. `settings` say where a speaker is wired."""
        self.now = 0.0
        """Virtual time in milliseconds. It goes on through resets."""
        self.flash: Flash = flash
        self.rig = make_rig(lambda: self.now)
        self.speaker = Speaker(self.rig.handheld.pins, settings, lambda: self.now)
        self.pins = Pins(self.rig, self.speaker)
        self.recorded = Recorded({}, lambda: self.now)
        """The radio's network, unless it is given the real one."""
        self.recorded.on_unknown = lambda address: self.print("No reply is recorded for", address)
        self.radio = Radio(self.recorded, self.sleep)
        self.real_time_offset = 0
        """What a program has added to the real-time clock, in seconds, since the last reset."""
        self.random: random.Random = random.Random()
        self.entropy = random.Random(0)
        """Behind `os.urandom`, which `random.seed` does not reach."""
        self.missing_modules: Collection[str] = ()
        self.on_print: Callable[[str], object] = lambda text: None
        self.on_import: Callable[[ModuleType], None] = lambda module: None
        self.light_sleeps = 0
        self.keypads: list[Scanner] = []
        self.finalizers: list[Callable[[], None]] = []
        """What the next `gc.collect()` does for objects that the program has let go of."""
        self.release_display: list[Callable[[], None]] = []
        """What `displayio.release_displays()` does to free a display's pins."""
        self.watchdog = WatchDog(lambda: self.now, True)
        self.reset_reason = self._next_reset = ResetReason.POWER_ON
        self.run_reason = RunReason.STARTUP
        self.next_run_reason = RunReason.AUTO_RELOAD
        self._powered_at = 0.0

    @property
    def is_rp2(self) -> bool:
        """Only on these chips does the simulator know which pins each bus, timer and ADC has."""
        return self.rig.handheld.port.platform.startswith("RP2")

    def check_power(self) -> None:
        """With the power gone, the `finally` blocks of the program must not reach the world."""
        if not self.flash.chip.powered:
            raise Halt

    def check_free(self, pins: Iterable[Pin]) -> None:
        for pin in pins:
            self.pins.check_free(pin=pin)

    def print(self, *values: object, sep: str = " ", end: str = "\n", **_: Any) -> None:
        self.check_power()
        self.on_print(sep.join(map(str, values)) + end)

    def collect_garbage(self) -> None:
        while self.finalizers:
            self.finalizers.pop()()

    def ticks(self, now: float) -> int:
        """What `supervisor.ticks_ms()` gives at the time `now`."""
        return (int(now - self._powered_at) - _FIRST_WRAP_MS) % _TICKS_PERIOD

    def read_clock(self) -> float:
        self._advance(self.now + CLOCK_READ_MS)
        return self.now

    def uptime(self) -> float:
        return self.read_clock() - self._powered_at

    def sleep(self, ms: float, woken: Callable[[], bool] | None = None) -> None:
        """Let `ms` pass, or less if `woken` comes true."""
        if not (woken and woken()):
            self._advance(self.now + ms)

    def reset(self) -> None:
        self._stop(ResetReason.SOFTWARE)
        raise Halt

    def _stop(self, reason: ResetReason) -> None:
        self._next_reset = reason
        self.flash.chip.powered = False

    def _advance(self, to: float) -> None:
        self.check_power()
        deadline = self.watchdog.deadline
        self.now = to if to < deadline else deadline
        for keys in self.keypads:
            keys.scan_until(self.now)
        if to >= deadline:
            raise self._time_out()

    def _time_out(self) -> type[BaseException]:
        """The watchdog's time is up. This gives the exception to raise in the program."""
        if self.watchdog.should_raise():
            return WatchDogTimeout
        self._stop(ResetReason.WATCHDOG)
        return Halt


class _Running(threading.local):
    machine: Chip


running = _Running()
"""`running.machine` is the chip whose program this thread runs."""


class Peripheral:
    """An object of CircuitPython's that holds pins from its making until `deinit()`."""

    def __init__(self, **pins: Pin | None) -> None:
        """Check that the pins are free. The subclass takes them, after its own checks."""
        self._chip = running.machine
        self._chip.check_power()
        self._chip.pins.check_free(**pins)
        self._held = [pin for pin in pins.values() if pin is not None]
        self._unit = ""
        if not self._held:
            raise TypeError(f"{next(iter(pins))} must be of type Pin, not NoneType")

    def deinit(self) -> None:
        self._chip.check_power()
        if self._held:
            self._chip.pins.peripherals.pop(self._unit, None)
        while self._held:
            self._chip.pins.free(self._held.pop())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()

    def _check(self) -> None:
        self._chip.check_power()
        if not self._held:
            raise ValueError(
                "Object has been deinitialized and can no longer be used. Create a new object."
            )
