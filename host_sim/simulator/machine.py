"""The simulated chip: virtual time, resets, and CircuitPython's cycle of boot.py and code.py."""

import math
import random
import traceback
from collections.abc import Callable, Collection, Iterable
from types import ModuleType
from typing import Any

from host_sim.devices.flash import Flash, PowerCut
from host_sim.devices.rig import Rig
from host_sim.simulator import blinka
from host_sim.simulator.keypad import Keys
from host_sim.simulator.modules import ResetReason, RunReason
from host_sim.simulator.runtime import ReloadException, Runtime
from host_sim.simulator.turns import Turns
from host_sim.simulator.watchdog import WatchDog, WatchDogTimeout

_TICKS_PERIOD = 1 << 29
_FIRST_WRAP_MS = 65_000  # as on a board, where it brings wrapping bugs to light early
_CLOCK_READ_MS = 0.005  # reading the clock takes time, so that a loop which waits on it ends


class Halt(BaseException):
    """Unwinds the program once the chip has lost power or been reset."""


class Machine:
    def __init__(self, flash: Flash, make_rig: Callable[[Callable[[], float]], Rig]) -> None:
        self.now = 0.0
        self.flash: Flash = flash
        self.rig = make_rig(lambda: self.now)
        self.random: random.Random = random.Random()
        self.time_limit = 2.0
        """Seconds of the PC's processor after which a loop counts as endless."""
        self.watchdog_can_raise = True
        self.missing_modules: Collection[str] = ()
        self.on_print: Callable[[str], object] = lambda text: None
        self.on_import: Callable[[ModuleType], None] = lambda module: None
        self.on_start: Callable[[], None] = lambda: None
        self.on_exit: Callable[[], None] = lambda: None
        """Called when code.py ends, and the board waits at the REPL."""
        self.light_sleeps = 0
        self.keypads: list[Keys] = []
        self.watchdog = WatchDog(lambda: self.now, True)
        self._deadline = 0.0
        self._until: Callable[[], bool] | None = None
        self._interruption: type[BaseException] | None = None
        self._next_reset = ResetReason.POWER_ON
        self._closed = False
        self._turns = Turns(self._live)

    # The PC's side

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        self._deadline, self._until = self.now + ms, until
        self._turns.take(lambda: self.watchdog.feeds, self.time_limit, self._remedy)

    def interrupt(self, kind: type[BaseException]) -> None:
        """Have `kind` raised in the program when it next runs."""
        self._interruption = kind

    def cut_power(self) -> None:
        """The power comes back when the chip next runs."""
        self._stop(ResetReason.POWER_ON)

    def _stop(self, reason: ResetReason) -> None:
        self._next_reset = reason
        self.flash.chip.powered = False

    def close(self) -> None:
        self._closed = True
        self.cut_power()
        self.run(0)
        self.flash.power_on()

    def _remedy(self) -> type[BaseException]:
        if self.watchdog.should_raise():
            return WatchDogTimeout
        self._stop(ResetReason.WATCHDOG)
        return Halt

    # The board's side

    def check_power(self) -> None:
        """With the power gone, the `finally` blocks of the program must not reach the world."""
        if not self.flash.chip.powered:
            raise Halt

    def live_rig(self) -> Rig:
        self.check_power()
        return self.rig

    def check_free(self, pins: Iterable[blinka.Pin]) -> None:
        for pin in pins:
            if any(pin in keys.pins for keys in self.keypads):
                raise ValueError(f"{pin} in use")

    def print(self, *values: object, sep: str = " ", end: str = "\n", **_: Any) -> None:
        self.check_power()
        self.on_print(sep.join(map(str, values)) + end)

    def ticks(self, now: float) -> int:
        return (int(now - self._powered_at) - _FIRST_WRAP_MS) % _TICKS_PERIOD

    def read_clock(self) -> float:
        self._advance(self.now + _CLOCK_READ_MS)
        return self.now

    def uptime(self) -> float:
        return self.read_clock() - self._powered_at

    def sleep(self, ms: float, woken: Callable[[], bool] | None = None) -> None:
        """The one place where the board gives way to the PC."""
        end = self.now + max(ms, _CLOCK_READ_MS)
        while True:
            self.check_power()
            if self._interruption:
                kind, self._interruption = self._interruption, None
                raise kind
            if woken and woken():
                return
            if not (self._until and self._until()):
                self._advance(max(self.now, min(end, self._deadline)))
                if self.now >= end:
                    return
            self._turns.give_way()

    def _advance(self, to: float) -> None:
        self.check_power()
        self.now = min(to, self.watchdog.deadline)
        for keys in self.keypads:
            keys.scan_until(self.now)
        if self.now >= self.watchdog.deadline:
            raise self._remedy()

    def reset(self) -> None:
        self._stop(ResetReason.SOFTWARE)
        raise Halt

    def reload_now(self) -> None:
        raise ReloadException

    def _live(self) -> None:
        blinka.running.machine = self
        while not self._closed:
            try:
                self._boot()
            except (Halt, PowerCut):
                continue

    def _boot(self) -> None:
        self.reset_reason, self._next_reset = self._next_reset, ResetReason.POWER_ON
        self.run_reason = RunReason.STARTUP
        self._powered_at = self.now
        self.watchdog = WatchDog(lambda: self.now, self.watchdog_can_raise)
        if self.reset_reason is ResetReason.POWER_ON:
            self.rig.power_cycle()
        self.flash.power_on()
        self.on_start()
        self._run_file("/boot.py")
        self.flash.start_usb()
        while True:
            if not self._run_file("/code.py"):
                self.on_exit()
                self._wait_for_reload()
            self.run_reason = RunReason.AUTO_RELOAD
            self.on_start()

    def _run_file(self, path: str) -> bool:
        """Run a file in a fresh interpreter; say whether a reload ended it."""
        blinka.power_on()
        self.runtime = Runtime(self)
        try:
            if path[1:] in self.flash.listdir("/"):
                self.runtime.run(path)
        except ReloadException:
            return True
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self.print("".join(traceback.format_exception(error)), end="")
        finally:
            self.keypads.clear()
        self.check_power()
        return False

    def _wait_for_reload(self) -> None:
        while True:
            try:
                self.sleep(math.inf)
            except ReloadException:
                return
            except (KeyboardInterrupt, WatchDogTimeout):
                continue
