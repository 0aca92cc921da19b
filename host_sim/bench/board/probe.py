"""Marks the shell's events and pauses. After a frame, it evaluates a line from the console."""

import gc
import sys

from supervisor import runtime

import snail.shell
from host_sim.bench.board.marks import PINS, mark
from snail.shell import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

shell: "Any" = None
slack: list[int] = []
"""For each pause in play, the milliseconds that were left until the next tick."""


def observe(observed: "Any", event: str, _: str) -> None:
    global shell
    pin = PINS.get(event)
    if pin:
        pin.value = True
        pin.value = False
    if event == "frame":
        shell = observed
        if runtime.serial_bytes_available:
            print("answer>", repr(eval(sys.stdin.readline())))


def timed_tidy(tidy: "Any" = memory.tidy) -> None:
    session = shell.stack[-1]
    if session.period:
        slack.append(session.due - shell.clock.now())
        mark("in play")
    mark("tidy")
    tidy()
    mark("tidy")


def free() -> int:
    gc.collect()
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def select(app: str) -> None:
    shell.launcher.selected = shell.launcher.find(app)


snail.shell.observer = observe
memory.tidy = timed_tidy
