"""An RP2040 on rp2040py, run in steps of its own clock so that every run is the same."""

from collections.abc import Callable, Iterator
from typing import Any

from host_sim.emulator.rtc import add_alarm
from host_sim.errors import UserError

_STEP_MS = 1
_GUARDED_ROM_WORDS = 64
_CYCLES_PER_MS = 125_000
_SAFE_MODE_WAIT = (0xAD0011AF).to_bytes(4, "little")  # in RAM while CircuitPython 10 waits


class Chip:
    """It has power once it is made, and has not run yet."""

    def __init__(self, firmware: bytes) -> None:
        try:
            from rp2040py.device.bootrom import BOOTROM_B1
            from rp2040py.simulator import Simulator
        except ImportError:
            raise UserError(
                "The emulator is not installed. Add it with `pip install rp2040py==0.3.6`, "
                "which is Snailbox's `emulator` extra."
            ) from None
        self._engine = Simulator()
        self.mcu: Any = self._engine.rp2040
        self.mcu.logger = _Silent()
        self.mcu.load_bootrom(BOOTROM_B1)  # this wipes the flash
        self._rom_start = list(BOOTROM_B1[:_GUARDED_ROM_WORDS])
        self.mcu.flash[: len(firmware)] = firmware
        self.mcu.watchdog.on_watchdog_trigger = self._bite
        add_alarm(self.mcu)
        _count_only_clocked_cycles(self.mcu)
        self.powered = True
        self.on_reset: list[Callable[[], None]] = []
        self.on_step: Callable[[], object] = lambda: None
        self._step_end = self.mcu.clock.create_alarm(self._engine.stop)
        self._start()

    @property
    def now(self) -> float:
        """Milliseconds since the first power-on."""
        return float(self.mcu.clock.nanos) / 1e6

    @property
    def awake(self) -> float:
        """Milliseconds for which the processor has run, and not slept, since the last reset."""
        return float(self.mcu.core.cycles) / _CYCLES_PER_MS

    @property
    def idle(self) -> bool:
        """Whether the processor sleeps until an interrupt."""
        return bool(self.mcu.core.waiting)

    def timer(self, action: Callable[[], object]) -> Callable[[float], None]:
        """A function that has `action` done after so many milliseconds, and no longer before."""
        alarm = self.mcu.clock.create_alarm(action)
        return lambda ms: alarm.schedule(ms * 1e6)

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        """Run for `ms`, or until the power fails or a step ends with `until` true."""
        end = self.now + ms
        while self.powered and end - self.now > 1e-6 and not (until and until()):
            self._step_end.schedule(min(_STEP_MS, end - self.now) * 1e6)
            self._engine.stopped = False
            while not self._engine.stopped:
                self._engine._execute_batch()
            self._wake_if_pending()
            self._undo_writes_to_rom()
            next(self._booting, None)
            self.on_step()

    def cut_power(self) -> None:
        self.powered = False
        self._engine.stop()

    def power_on(self) -> None:
        from rp2040py.peripherals.vreg_and_chip_reset import HAD_POR

        # rp2040py's reset leaves the RAM as it is, and the watchdog armed.
        self.mcu.enter_reset()
        self.mcu.sram[:] = bytes(len(self.mcu.sram))
        self.mcu.watchdog.write_uint32(0, 0)
        self.mcu.watchdog.reset()
        self.mcu.vreg_and_chip_reset.record_reset_cause(HAD_POR)
        self.powered = True
        self._start()

    def _wake_if_pending(self) -> None:
        """On silicon WFI returns at once if an interrupt is pending. In rp2040py it never does."""
        core = self.mcu.core
        if core.waiting and core.pending_interrupts & core.enabled_interrupts:
            core.waiting = False
            core.interrupts_updated = True

    def _undo_writes_to_rom(self) -> None:
        """CircuitPython's TLS writes to address 0. That is ROM, but rp2040py lets it change."""
        rom = self.mcu.bootrom
        if list(rom[:_GUARDED_ROM_WORDS]) != self._rom_start:
            for at, word in enumerate(self._rom_start):
                rom[at] = word

    def _bite(self) -> None:
        self.mcu.enter_reset(from_watchdog=True)
        self._start()

    def _start(self) -> None:
        self.mcu.leave_reset()
        self._booting = self._skip_boot_waits()
        for listener in self.on_reset:
            listener()

    def _skip_boot_waits(self) -> Iterator[None]:
        """CircuitPython spins for 0.2 s and then 1 s, awaiting a second reset. Jump over both."""
        yield from [None] * 5
        self.mcu.clock.tick(0.2e9)
        for _ in range(100):
            yield
            while self.idle:  # a Pico W first sleeps for a second, while its radio powers up
                yield
            if _SAFE_MODE_WAIT in bytes(self.mcu.sram):
                yield from [None] * 2
                self.mcu.clock.tick(1e9)
                return


def _count_only_clocked_cycles(mcu: Any) -> None:
    """rp2040py adds a division's 8 cycles to the core's count, though not to the clock."""
    plain = mcu.sio.update_hardware_divider

    def divide(signed: bool) -> None:
        cycles = mcu.core.cycles
        plain(signed)
        mcu.core.cycles = cycles

    mcu.sio.update_hardware_divider = divide


class _Silent:
    """rp2040py logs every access to a register that it does not model."""

    def debug(self, component: str, message: str) -> None:
        pass

    info = warning = error = debug
