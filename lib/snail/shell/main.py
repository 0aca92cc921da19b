"""Starts the board, and turns the main loop."""

from __future__ import annotations

import time

from snail import shell as package
from snail.hardware import HardwareError
from snail.shell import drive
from snail.shell.loop import POLL_MS, Loop
from snail.shell.memory import Memory, unload
from snail.shell.saver import Saver
from snail.shell.state import Shell
from snail.ui.screen import Screen

_QUICK_TICK_MS = 40
"""In a game that ticks this often, a press waits in its queue and shares the next tick's frame."""

_MISPLACED = "%s in the drive's root is ignored. If it is an app, move it into apps/."


def run() -> None:
    """Run until a reload, Ctrl-C, or a fault of the hardware, which the console then names."""
    try:
        loop = start()
        try:
            while True:
                ms = loop.turn()
                if ms:
                    rest(loop, ms)
        finally:
            try:
                loop.stop()
            finally:
                loop.shell.panel.close()
    except HardwareError as error:
        from snail.hardware.failure import report_forever  # seldom used, so not kept in RAM

        report_forever(str(error))


def start() -> Loop:
    """Bring up the panel, the buttons and the shell. The loop's first turn draws the screen."""
    from snail.hardware import device  # imported here, so that its RAM can be given back

    hardware = device.start()
    for name in device.ONLY_TO_START:
        unload(name)
    if hardware.trace:
        from snail.shell import trace  # only tools use it

        package.observer = trace.to_console
    fitted = hardware.panel
    screen = Screen(fitted.width, fitted.height, fitted.lit)
    memory = Memory()  # before the saves are opened, so that their code for repairs does not stay
    shell = Shell(fitted, screen, memory, Saver())
    shell.push(shell.launcher)
    try:
        shell.buttons = hardware.start_buttons()
    except HardwareError as error:
        _halt(shell, str(error))
    if hardware.warnings:
        shell.notify("Check the settings", " ".join(hardware.warnings))
    for name in drive.names(""):
        if name.lower() in ("snail.py", "snail.mpy"):
            shell.notify("Misplaced file", _MISPLACED % name)
    if shell.watchdog.caused_this_start:
        from snail.shell import faults  # seldom used, so not kept in RAM

        faults.after_watchdog(shell)
    else:
        shell.launcher.wanted = hardware.start_app
    return Loop(shell)


def rest(loop: Loop, ms: int) -> None:
    """Wait for up to `ms`, and no longer than a press may go unanswered."""
    if loop.asleep:
        from snail.hardware.power import light_sleep  # seldom used, so not kept in RAM

        if light_sleep(loop.shell.buttons, ms):
            loop.shell.wake()
    elif ms < POLL_MS or 0 < loop.shell.stack[-1].period <= _QUICK_TICK_MS:
        time.sleep(ms / 1000)
    else:
        time.sleep(POLL_MS / 1000)


def _halt(shell: Shell, message: str) -> None:
    """With no working buttons, show why, and wait for the reload that mending them brings."""
    print("Snailbox has stopped.", message)
    shell.tell("fault", message)
    shell.notify("Cannot start", message)
    shell.screen.draw(shell.stack[-1].compose(), "")
    while True:
        if shell.panel.ready(shell.clock.now()) and shell.stale:
            spans = shell.screen.changes()
            shell.panel.show(shell.screen.shown, spans, False, False)
            shell.stale = False
            shell.tell("frame")
        time.sleep(0.1)
