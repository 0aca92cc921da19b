"""Runs ahead of Snailbox's own code.py, and prints the times from one tick of a game to the next.

In a game with a camera, only those that moved it count.
"""

import supervisor

import snail.shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAMPLES = 60
gaps: list[int] = []
last_tick = 0
last_camera = None


def observe(shell: "Any", event: str, _: str) -> None:
    global last_tick, last_camera
    if event == "open":
        last_tick = 0
    if event == "tick" and shell.stack[-1] is shell.app:
        now, camera = supervisor.ticks_ms(), shell.app.globals["world"].camera
        if last_tick and (camera != last_camera or shell.app.name != "trail"):
            gaps.append(now - last_tick)
        last_tick, last_camera = now, camera
        if len(gaps) == SAMPLES:
            print("gaps", *gaps)
            snail.shell.observer = None


snail.shell.observer = observe
