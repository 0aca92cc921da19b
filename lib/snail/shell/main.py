"""Starts the board: the launcher's picture first, then the loop."""

from __future__ import annotations

import sys

import microcontroller

from snail import shell as package
from snail.hardware import HardwareError, panel
from snail.shell import load
from snail.shell.state import Shell

_ONLY_TO_START = (
    "snail.hardware.settings",
    "snail.hardware.keys",
    "snail.hardware.wiring",
    "adafruit_displayio_ssd1306",
)


def run() -> None:
    """Run until a reload, Ctrl-C, or a fault of the hardware, which the console then names."""
    try:
        shell = _start()
        try:
            load("loop").run(shell)
        finally:
            shell.panel.close()
    except HardwareError as error:
        print("Snailbox has stopped.", error)


def _start() -> Shell:
    from snail.hardware.settings import read
    from snail.hardware.wiring import Wiring

    wiring = Wiring(read())
    shell = Shell(panel.start(wiring))
    if wiring.choice("trace", ("0", "1")) == "1":
        package.observer = load("trace").to_console
    launcher = shell.launcher
    launcher.wanted = wiring.values["start"]
    shell.push(launcher)
    hung = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
    if not (launcher.wanted or hung or shell.saver.notice):
        shell.screen.draw(launcher.compose(), "")
        shell.show()
    # From here on presses wait in a queue, and e-ink refreshes while the loop is compiled.
    from snail.hardware.buttons import Buttons

    try:
        shell.buttons = Buttons(wiring)
    except (HardwareError, ValueError) as error:
        load("notice").halt(shell, str(error))
    for name in _ONLY_TO_START:
        if name in sys.modules:
            load("memory").drop(name)
    return shell
