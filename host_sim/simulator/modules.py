"""The built-in modules of CircuitPython that Blinka lacks, or ties to the real clock and disk."""

import importlib
import sys
import traceback
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from host_sim.simulator import blinka, displays, keypad, watchdog

if TYPE_CHECKING:
    from host_sim.simulator.machine import Machine

_AS_ON_THE_PC = {"__future__", "array", "binascii", "collections", "errno", "io", "json", "math"}
_AS_ON_THE_PC |= {"re", "struct", "zlib"}

BARE_HEAP = 190_032
"""What a Pico has free when code.py starts. The simulator does not model the heap."""

ResetReason = Enum("ResetReason", "POWER_ON SOFTWARE WATCHDOG")
RunReason = Enum("RunReason", "STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD")


@dataclass(frozen=True)
class PinAlarm:
    pin: blinka.Pin
    _: KW_ONLY
    value: bool
    edge: bool = False
    pull: bool = False


@dataclass(frozen=True, kw_only=True)
class TimeAlarm:
    monotonic_time: float


def find(machine: "Machine", name: str) -> Any:
    """The built-in module of this name, or None if a board has none."""
    if name in machine.missing_modules:
        return None
    if name in _MADE:
        return _MADE[name](machine)
    if name.partition(".")[0] in blinka.MODULES:
        return blinka.module(name)
    return importlib.import_module(name) if name in _AS_ON_THE_PC else None


def _some(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


def _board(machine: "Machine") -> SimpleNamespace:
    handheld = machine.rig.handheld
    names: dict[str, Any] = {name: blinka.Pin(gpio) for name, gpio in handheld.pins.items()}
    if display := displays.built_in(machine.rig):
        names["DISPLAY"] = display
    if "latch" in handheld.wires:
        names["ENABLE_DIO"] = latch = blinka.module("digitalio").DigitalInOut(names["EN_3V3"])
        latch.switch_to_output(bool(machine.rig.driven("latch")))
    return SimpleNamespace(board_id=handheld.board_id, **names)


def _time(machine: "Machine") -> SimpleNamespace:
    return SimpleNamespace(
        sleep=lambda seconds: machine.sleep(seconds * 1000),
        monotonic=lambda: machine.uptime() / 1000,
        monotonic_ns=lambda: int(machine.uptime() * 1e6),
        time=lambda: 1_577_836_800 + int(machine.uptime() / 1000),  # the clock starts in 2020
    )


def _microcontroller(machine: "Machine") -> SimpleNamespace:
    return SimpleNamespace(
        Pin=blinka.Pin,
        ResetReason=ResetReason,
        cpu=SimpleNamespace(reset_reason=machine.reset_reason, frequency=125_000_000),
        nvm=machine.flash.nvm,
        reset=machine.reset,
        watchdog=machine.watchdog,
    )


def _supervisor(machine: "Machine") -> SimpleNamespace:
    return SimpleNamespace(
        RunReason=RunReason,
        reload=machine.reload_now,
        runtime=SimpleNamespace(run_reason=machine.run_reason, autoreload=True),
        ticks_ms=lambda: machine.ticks(machine.read_clock()),
    )


def _alarm(machine: "Machine") -> SimpleNamespace:
    def light_sleep_until_alarms(*alarms: PinAlarm | TimeAlarm) -> PinAlarm | TimeAlarm:
        pins = [alarm for alarm in alarms if isinstance(alarm, PinAlarm)]
        (timer,) = [alarm for alarm in alarms if isinstance(alarm, TimeAlarm)]
        machine.check_free([alarm.pin for alarm in pins])

        def ringing() -> list[PinAlarm]:
            return [alarm for alarm in pins if machine.rig.sense(alarm.pin.id) == alarm.value]

        # The RP2040 wakes on a whole second of its real-time clock.
        uptime = machine.uptime()
        seconds = int(timer.monotonic_time - uptime / 1000) + 1
        machine.light_sleeps += 1
        machine.sleep(1000 * seconds - uptime % 1000, lambda: bool(ringing()))
        return ringing()[0] if ringing() else timer

    return SimpleNamespace(
        light_sleep_until_alarms=light_sleep_until_alarms,
        pin=SimpleNamespace(PinAlarm=PinAlarm),
        time=SimpleNamespace(TimeAlarm=TimeAlarm),
    )


def _os(machine: "Machine") -> SimpleNamespace:
    files = _some(machine.flash, "listdir mkdir remove rename rmdir stat statvfs sync")
    return SimpleNamespace(sep="/", getcwd=lambda: "/", urandom=machine.random.randbytes, **files)


def _sys(machine: "Machine") -> SimpleNamespace:
    return SimpleNamespace(
        implementation=SimpleNamespace(name="cpython", version=sys.version_info[:3]),
        maxsize=2**31 - 1,
        modules=machine.runtime.modules,
        path=machine.runtime.path,
        **_some(sys, "byteorder exit platform version"),
    )


def _traceback(machine: "Machine") -> SimpleNamespace:
    return SimpleNamespace(
        format_exception=traceback.format_exception,
        print_exception=lambda *error: machine.print(*traceback.format_exception(*error), sep=""),
    )


_MADE: dict[str, Callable[["Machine"], SimpleNamespace]] = {
    "alarm": _alarm,
    "board": _board,
    "gc": lambda _: SimpleNamespace(collect=lambda: None, mem_free=lambda: BARE_HEAP),
    "keypad": lambda _: SimpleNamespace(Keys=keypad.Keys, Event=keypad.Event),
    "microcontroller": _microcontroller,
    "os": _os,
    "random": lambda machine: SimpleNamespace(
        **_some(machine.random, "choice getrandbits randint random randrange seed uniform")
    ),
    "storage": lambda machine: SimpleNamespace(**_some(machine.flash, "getmount remount")),
    "supervisor": _supervisor,
    "sys": _sys,
    "time": _time,
    "traceback": _traceback,
    "watchdog": lambda _: SimpleNamespace(**_some(watchdog, "WatchDogMode WatchDogTimeout")),
}
