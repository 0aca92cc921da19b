"""Gives MicroPython those of CircuitPython's modules that the firmware and apps import."""

from __future__ import annotations

import builtins
import gc
import io
import os
import sys

from host_sim.web.board import page, pins, real_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FREE_HEAP = 190_032  # a bare Pico's. As in the simulator, the heap is not modelled.
_DRIVE = 512, 512, 2000, 1000, 1000, 0, 0, 0, 0, 255  # as `statvfs` gives a half-full megabyte


class Names:
    def __init__(self, **names: object) -> None:
        for name, value in names.items():
            setattr(self, name, value)


class Missing:
    """Stands for a module of the browser's MicroPython that no board has."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> None:
        raise ImportError("a board has no module named '" + self._name + "'")


class ReloadException(BaseException):
    pass


def reload() -> None:
    raise ReloadException


class Watchdog:
    """Only the page can stop a Worker that hangs, so it keeps the time."""

    timeout = 0
    mode = None

    def feed(self) -> None:
        pass


def _pick(source: object, names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names.split()}


def _choices(names: str) -> Names:
    return Names(**{name: name for name in names.split()})


def _nothing(*arguments: object, **options: object) -> None:
    pass


def _getmount(path: str) -> Names:
    if path != "/":
        raise OSError(22)
    return Names(readonly=False, label="CIRCUITPY")


def format_exception(kind: object, error: object = None, trace: object = None) -> list[str]:
    text = io.StringIO()
    sys.print_exception(error or kind, text)  # type: ignore[attr-defined]
    return [text.getvalue()]


def _decompress(data: bytes, wbits: int = 0) -> bytes:
    deflate = __import__("deflate")
    form = deflate.RAW if wbits < 0 else deflate.AUTO
    unpacked: bytes = deflate.DeflateIO(io.BytesIO(data), form, max(0, -wbits)).read()
    return unpacked


def _urandom(size: int) -> bytes:
    """This leaves `random` alone, as a board does."""
    noise: bytes = __import__("hashlib").sha256(repr(page.clock.read()).encode()).digest()
    return (noise * (size // 32 + 1))[:size]


def _board() -> dict[str, object]:
    names: dict[str, object] = {f"GP{n}": pins.Pin(f"GP{n}") for n in range(29)}
    for other, gpio in ("LED", 25), ("A0", 26), ("A1", 27), ("A2", 28):
        names[other] = names[f"GP{gpio}"]
    names["board_id"] = "raspberry_pi_pico"
    return names


def install(nvm: bytearray, cause: str) -> None:
    """`cause` says why the board starts: "power", "watchdog" or "reload"."""
    run_reason = "SUPERVISOR_RELOAD" if cause == "reload" else "STARTUP"
    clock = page.clock
    modules: dict[str, Any] = {
        "analogio": _pick(pins, "AnalogIn"),
        "board": _board(),
        "busio": {"SPI": pins.SPI, "I2C": pins.no_i2c, "UART": pins.UART},
        "digitalio": {
            "DigitalInOut": pins.DigitalInOut,
            "Direction": _choices("INPUT OUTPUT"),
            "DriveMode": _choices("PUSH_PULL OPEN_DRAIN"),
            "Pull": _choices("UP DOWN"),
        },
        "displayio": {"release_displays": _nothing},
        "gc": dict(_pick(gc, "collect disable enable isenabled"), mem_free=lambda: _FREE_HEAP),
        "keypad": _pick(pins, "Event Keys"),
        "microcontroller": {
            "Pin": pins.Pin,
            "ResetReason": _choices("POWER_ON WATCHDOG"),
            "cpu": Names(reset_reason="WATCHDOG" if cause == "watchdog" else "POWER_ON"),
            "nvm": nvm,
            "watchdog": Watchdog(),
        },
        "os": dict(
            _pick(os, "getcwd listdir mkdir remove rename rmdir sep stat"),
            getenv=lambda key, default=None: default,  # the page writes only SNAIL_ settings
            statvfs=lambda path: _DRIVE,
            sync=_nothing,
            urandom=_urandom,
        ),
        "pwmio": _pick(pins, "PWMOut"),
        "storage": {"getmount": _getmount, "remount": _nothing},
        "supervisor": {
            "RunReason": _choices("STARTUP AUTO_RELOAD SUPERVISOR_RELOAD"),
            "reload": reload,
            "runtime": Names(run_reason=run_reason, autoreload=True, usb_connected=False),
            "ticks_ms": lambda: int(clock.read()) & 0x1FFFFFFF,
        },
        "sys": dict(
            _pick(sys, "byteorder exit implementation maxsize modules path version"),
            platform="RP2040",
        ),
        "time": {
            "monotonic": lambda: clock.read() / 1000,
            "monotonic_ns": lambda: int(clock.read() * 1_000_000),
            "sleep": clock.sleep,
            "localtime": real_time.localtime,
            "mktime": real_time.mktime,
            "struct_time": real_time.struct_time,
            "time": real_time.time,
        },
        "traceback": {
            "format_exception": format_exception,
            "print_exception": lambda *error: print(format_exception(*error)[0], end=""),
        },
        "watchdog": {"WatchDogMode": _choices("RAISE RESET")},
        "zlib": {"decompress": _decompress},
    }
    loaded: dict[str, Any] = sys.modules
    for name, contents in modules.items():
        loaded[name] = Names(**contents)
    for name in "js", "jsffi":
        loaded[name] = Missing(name)
    builtins.ReloadException = ReloadException  # type: ignore[attr-defined]
    sys.path[:] = ["/lib", ""]  # without MicroPython's frozen library, which a board lacks
