"""A chip that boots: CircuitPython's cycle of boot.py and code.py, run in turns with the PC."""

import math
import threading
import traceback
from collections.abc import Callable, Mapping
from types import MappingProxyType

from host_sim.devices.flash import Flash, PowerCut
from host_sim.devices.rig import Rig
from host_sim.simulator import blinka, work
from host_sim.simulator.chip import (
    CLOCK_READ_MS,
    Chip,
    Halt,
    ReloadException,
    ResetReason,
    RunReason,
    running,
)
from host_sim.simulator.runtime import Runtime
from host_sim.simulator.turns import Turns
from host_sim.simulator.watchdog import WatchDog, WatchDogTimeout

_MOST_STEPS_MS = 8000  # the virtual time that `work.MOST_STEPS` stands for

# Work inside a built-in, as in `while True: sorted(big)`, is not counted in steps. What keeps any
# PC busy for this long is far past a board's 8 s, so the PC's speed does not change the outcome.
_MOST_PC_SECONDS = 10


class Machine(Chip):
    def __init__(
        self,
        flash: Flash,
        make_rig: Callable[[Callable[[], float]], Rig],
        settings: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        super().__init__(flash, make_rig, settings)
        self.watchdog_can_raise = True
        """Whether the watchdog can raise an exception, from the next reset on."""
        self.on_start: Callable[[], None] = lambda: None
        self.on_exit: Callable[[], None] = lambda: None
        """Called when code.py ends, and the board waits at the REPL."""
        self.on_hang: Callable[[], None] = lambda: None
        """Called, again and again, while an endless loop runs with the watchdog off."""
        self._deadline = 0.0
        self._until: Callable[[], bool] | None = None
        self._interruption: type[BaseException] | None = None
        self._closed = False
        self._rests = 0
        """How often the program has slept with the watchdog off."""
        self._meter = work.WorkMeter(self._progress)
        self._thread: threading.Thread | None = None
        self._turns = Turns(self._live)

    # For the PC's thread

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        self._deadline, self._until = self.now + ms, until
        try:
            self._turns.take(self._progress, _MOST_PC_SECONDS, self._time_out)
        finally:
            self._meter.stop_weighing()

    def interrupt(self, kind: type[BaseException]) -> None:
        """Have `kind` raised in the program when it next runs."""
        self._interruption = kind

    def cut_power(self) -> None:
        """The power comes back when the chip next runs."""
        self._stop(ResetReason.POWER_ON)

    def close(self) -> None:
        self._closed = True
        self.cut_power()
        self.run(0)
        self.flash.power_on()

    # For the board's thread

    def sleep(self, ms: float, woken: Callable[[], bool] | None = None) -> None:
        """The one place where the board gives way to the PC."""
        end = self.now + max(ms, CLOCK_READ_MS)
        if self.watchdog.deadline == math.inf:
            self._rests += 1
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

    def _progress(self) -> object:
        return self.watchdog, self.watchdog.feeds, self._rests

    def _look_at_work(self) -> None:
        if threading.current_thread() is not self._thread:
            return  # a test is calling one of the board's functions
        if not self.flash.chip.powered:
            # From now on every step raises, so that no `except` can keep the program going.
            self.runtime.on_each_step(self._look_at_work)
            raise Halt
        if self._meter.is_overdue():
            if self.watchdog.mode:
                raise self._time_out()
            self.on_hang()
            self.sleep(_MOST_STEPS_MS)

    def _live(self) -> None:
        running.machine, self._thread = self, threading.current_thread()
        while not self._closed:
            try:
                self._boot()
            except (Halt, PowerCut):
                continue

    def _boot(self) -> None:
        self.reset_reason, self._next_reset = self._next_reset, ResetReason.POWER_ON
        self.run_reason = RunReason.STARTUP
        self._powered_at = self.now
        self.real_time_offset = 0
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
            self.run_reason, self.next_run_reason = self.next_run_reason, RunReason.AUTO_RELOAD
            self.on_start()

    def _run_file(self, path: str) -> bool:
        """Run a file in a fresh interpreter; say whether a reload ended it."""
        blinka.power_on()
        self.runtime = Runtime(self)
        self.runtime.on_each_step(work.step_counter(self._look_at_work))
        try:
            if path[1:] in self.flash.listdir("/"):
                self.runtime.run(path)
        except ReloadException:
            return True
        except (Halt, PowerCut):
            raise
        except BaseException as error:
            self.print("".join(traceback.format_exception(error)), end="")
        finally:
            self.keypads.clear()
            self.radio.reset()
            self.pins.free_all()
            self.finalizers, self.release_display = [], []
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
