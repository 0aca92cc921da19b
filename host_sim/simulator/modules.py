"""CircuitPython's built-in modules, made anew for each program that imports them."""

import calendar
import importlib
import io
import sys
import time
import tomllib
import traceback
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from types import SimpleNamespace
from typing import Any

from host_sim.devices.flash import ports
from host_sim.simulator import (
    analogio,
    audioio,
    blinka,
    busio,
    digitalio,
    displays,
    keypad,
    pwmio,
    radio,
    watchdog,
)
from host_sim.simulator.chip import Chip, ReloadException, ResetReason, RunReason
from host_sim.simulator.pins import Pin
from host_sim.simulator.readonly import BuiltInModule, public_names

Contents = dict[str, Any]

_AS_ON_THE_PC = {"__future__", "array", "binascii", "collections", "errno", "json", "math"}
_AS_ON_THE_PC |= {"re", "struct", "zlib"}

BARE_HEAP = 190_032
"""What a Pico has free when code.py starts. The simulator does not model the heap."""

_GPIO_COUNT = 30
_FIRST_SECOND = 1_577_836_800  # the real-time clock starts in 2020

_DAC = ("audiocore", "audioio")  # simulated only where the firmware needs them
_LACKS = {
    ports.RP2040: _DAC,
    ports.RP2350: ("alarm", *_DAC),
    ports.ESP32: _DAC,
    ports.SAMD51: ("i2cdisplaybus",),
}


@dataclass(frozen=True)
class PinAlarm:
    pin: Pin
    _: KW_ONLY
    value: bool
    edge: bool = False
    pull: bool = False


@dataclass(frozen=True, kw_only=True)
class TimeAlarm:
    monotonic_time: float


def find(chip: Chip, name: str) -> BuiltInModule | None:
    """The built-in module of this name, or None if a board has none."""
    if name in chip.missing_modules or name in _LACKS[chip.rig.handheld.port]:
        return None
    if name in _MAKERS:
        return BuiltInModule(name, _MAKERS[name](chip))
    if name.partition(".")[0] in blinka.MODULES:
        return BuiltInModule(name, public_names(blinka.module(name)))
    if name in _AS_ON_THE_PC:
        return BuiltInModule(name, public_names(importlib.import_module(name)))
    return None


def sys_contents(chip: Chip, modules: dict[str, Any]) -> Contents:
    return {
        "implementation": SimpleNamespace(name="circuitpython", version=sys.version_info[:3]),
        "maxsize": 2**31 - 1,
        "modules": modules,
        "path": ["", "/lib"],
        "platform": chip.flash.platform,
        **_pick(sys, "byteorder exit version"),
    }


def _pick(source: object, names: str) -> Contents:
    return {name: getattr(source, name) for name in names.split()}


def _board(chip: Chip) -> Contents:
    handheld = chip.rig.handheld
    pins = {gpio: Pin(gpio) for gpio in handheld.pins.values()}
    names: Contents = {name: pins[gpio] for name, gpio in handheld.pins.items()}
    if display := displays.built_in(chip.rig):
        names["DISPLAY"] = display
        # The bus of a board's own display is released with the display.
        chip.release_display.append(display.bus._spi.deinit)
    if "latch" in handheld.wires:
        names["ENABLE_DIO"] = latch = digitalio.DigitalInOut(names["EN_3V3"])
        latch.switch_to_output(bool(chip.rig.driven("latch")))
    return {"board_id": handheld.board_id, **names}


def _real_time(chip: Chip) -> int:
    return _FIRST_SECOND + chip.real_time_offset + int(chip.uptime() / 1000)


def _rtc(chip: Chip) -> Contents:
    def set_time(rtc: object, moment: time.struct_time) -> None:
        chip.real_time_offset += calendar.timegm(moment) - _real_time(chip)

    datetime = property(lambda rtc: time.gmtime(_real_time(chip)), set_time)
    return {"RTC": type("RTC", (), {"datetime": datetime})}


def _time(chip: Chip) -> Contents:
    return {
        "localtime": lambda seconds=None: time.gmtime(
            _real_time(chip) if seconds is None else seconds
        ),
        "mktime": calendar.timegm,
        "struct_time": time.struct_time,
        "sleep": lambda seconds: chip.sleep(seconds * 1000),
        "monotonic": lambda: chip.uptime() / 1000,
        "monotonic_ns": lambda: int(chip.uptime() * 1e6),
        "time": lambda: _real_time(chip),
    }


def _microcontroller(chip: Chip) -> Contents:
    pins = {f"GPIO{gpio}": Pin(gpio) for gpio in range(_GPIO_COUNT)}
    cpu = SimpleNamespace(reset_reason=chip.reset_reason, frequency=125_000_000)
    cpu.temperature, cpu.voltage, cpu.uid = 27.0, None, bytearray(range(8))
    return {
        "Pin": Pin,
        "ResetReason": ResetReason,
        "cpu": cpu,
        "delay_us": lambda microseconds: chip.sleep(microseconds / 1000),
        "nvm": chip.flash.nvm,
        "pin": BuiltInModule("microcontroller.pin", pins),
        "reset": chip.reset,
        "watchdog": chip.watchdog,
    }


def _supervisor(chip: Chip) -> Contents:
    def reload() -> None:
        chip.next_run_reason = RunReason.SUPERVISOR_RELOAD
        raise ReloadException

    return {
        "RunReason": RunReason,
        "reload": reload,
        "runtime": SimpleNamespace(run_reason=chip.run_reason, autoreload=True),
        "ticks_ms": lambda: chip.ticks(chip.read_clock()),
    }


def _alarm(chip: Chip) -> Contents:
    def light_sleep_until_alarms(*alarms: PinAlarm | TimeAlarm) -> PinAlarm | TimeAlarm:
        pins = [alarm for alarm in alarms if isinstance(alarm, PinAlarm)]
        (timer,) = [alarm for alarm in alarms if isinstance(alarm, TimeAlarm)]
        chip.check_free([alarm.pin for alarm in pins])

        def ringing() -> list[PinAlarm]:
            return [it for it in pins if chip.pins.outside_level(it.pin.id) == it.value]

        # The RP2040 wakes on a whole second of its real-time clock.
        uptime = chip.uptime()
        seconds = int(timer.monotonic_time - uptime / 1000) + 1
        chip.light_sleeps += 1
        chip.sleep(1000 * seconds - uptime % 1000, lambda: bool(ringing()))
        return ringing()[0] if ringing() else timer

    return {
        "light_sleep_until_alarms": light_sleep_until_alarms,
        "pin": BuiltInModule("alarm.pin", {"PinAlarm": PinAlarm}),
        "time": BuiltInModule("alarm.time", {"TimeAlarm": TimeAlarm}),
    }


def _displayio(chip: Chip) -> Contents:
    return public_names(blinka.module("displayio")) | {"release_displays": blinka.release_displays}


def _gc(chip: Chip) -> Contents:
    state = {"enabled": True}
    return {
        "collect": chip.collect_garbage,
        "disable": lambda: state.update(enabled=False),
        "enable": lambda: state.update(enabled=True),
        "isenabled": lambda: state["enabled"],
        "mem_alloc": lambda: 0,
        "mem_free": lambda: BARE_HEAP,
    }


def _os(chip: Chip) -> Contents:
    def getenv(key: str, default: str | None = None) -> str | None:
        try:
            lines = chip.flash.read("/settings.toml").decode(errors="replace").splitlines()
        except OSError:
            lines = []
        for line in lines:  # as on a board, a fault in one line does not spoil the others
            if line.partition("=")[0].strip() == key:
                try:
                    return str(tomllib.loads(line)[key])
                except (ValueError, KeyError):
                    return default
        return radio.SSID if key == "CIRCUITPY_WIFI_SSID" else default

    files = _pick(chip.flash, "listdir mkdir remove rename rmdir stat statvfs sync")
    files["getenv"] = getenv
    return {"sep": "/", "getcwd": lambda: "/", "urandom": chip.entropy.randbytes, **files}


def _traceback(chip: Chip) -> Contents:
    return {
        "format_exception": traceback.format_exception,
        "print_exception": lambda *error: chip.print(*traceback.format_exception(*error), sep=""),
    }


_MAKERS: dict[str, Callable[[Chip], Contents]] = {
    "alarm": _alarm,
    "analogio": lambda _: _pick(analogio, "AnalogIn AnalogOut"),
    "audiocore": lambda _: _pick(audioio, "RawSample"),
    "audioio": lambda _: _pick(audioio, "AudioOut"),
    "board": _board,
    "busio": lambda _: _pick(busio, "I2C SPI UART Parity"),
    "digitalio": lambda _: _pick(digitalio, "DigitalInOut Direction DriveMode Pull"),
    "displayio": _displayio,
    "gc": _gc,
    "io": lambda chip: _pick(io, "BytesIO IOBase StringIO") | {"open": chip.flash.open},
    "keypad": lambda _: _pick(keypad, "Event Keys ShiftRegisterKeys"),
    "microcontroller": _microcontroller,
    "os": _os,
    "pwmio": lambda _: _pick(pwmio, "PWMOut"),
    "random": lambda chip: _pick(
        chip.random, "choice getrandbits randint random randrange seed uniform"
    ),
    "rtc": _rtc,
    "socketpool": lambda _: _pick(radio, "Socket SocketPool"),
    "ssl": lambda _: {"SSLContext": radio.SSLContext, "create_default_context": radio.SSLContext},
    "storage": lambda chip: _pick(chip.flash, "getmount remount"),
    "supervisor": _supervisor,
    "time": _time,
    "traceback": _traceback,
    "watchdog": lambda _: _pick(watchdog, "WatchDogMode WatchDogTimeout"),
    "wifi": lambda chip: {"radio": chip.radio},
}
