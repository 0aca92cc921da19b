"""Runs ahead of Snailbox's own code.py, to mark the shell's events and its sleeps.

After a frame it evaluates a line from the console, if one waits, and prints the value.
"""

import gc
import sys
import time

from supervisor import runtime

from host_sim.bench.board.marks import PINS, mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class MarkedTime:
    """Takes the place of the built-in `time`, whose functions cannot be replaced one by one."""


def marked_sleep(seconds: float, pin: "Any" = PINS["sleep"], sleep: "Any" = time.sleep) -> None:
    pin.value = True
    sleep(seconds)
    pin.value = False


for name in "localtime", "mktime", "monotonic", "monotonic_ns", "struct_time", "time":
    setattr(MarkedTime, name, getattr(time, name))
MarkedTime.sleep = marked_sleep  # type: ignore[attr-defined]
sys.modules["time"] = MarkedTime  # type: ignore[assignment]

import snail.shell  # noqa: E402


def marked_every(ms: float, every: "Any" = snail.every) -> None:
    mark("every")
    every(ms)


def observe(shell: "Any", event: str, _: str) -> None:
    pin = PINS.get(event)
    if pin:
        pin.value = True
        pin.value = False
    if event == "tick" and shell.stack[-1] is not shell.app:
        mark("every")  # a game's card has stopped the app's ticks
    if event == "frame" and runtime.serial_bytes_available:
        print("answer>", repr(eval(sys.stdin.readline(), globals(), {"shell": shell})))


def free_heap() -> int:
    gc.collect()
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def collection_ms() -> float:
    began = time.monotonic_ns()
    gc.collect()
    return (time.monotonic_ns() - began) / 1e6


def select(shell: "Any", file: str) -> bool:
    """Put the launcher's cursor on an app. Return whether the launcher is in front and has it."""
    shell.launcher.selected = shell.launcher.find(file)
    return len(shell.stack) == 1 and shell.launcher.selected >= 0


snail.every = marked_every
snail.shell.observer = observe
