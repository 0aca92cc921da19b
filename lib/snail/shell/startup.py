"""Puts the shell together from its parts. This module is unloaded once it has done so."""

from __future__ import annotations

import os
import time

import supervisor

import snail
from snail import shell as package
from snail.hardware import HardwareError
from snail.shell import drive
from snail.shell.loop import Loop
from snail.shell.memory import Memory, unload
from snail.shell.saver import Saver
from snail.shell.state import Shell
from snail.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.device import Device

_MISPLACED = "%s in the drive's root is ignored. If it is an app, move it into apps/."


def start(hardware: Device) -> Loop:
    _leave_network()
    unload(__name__)
    if hardware.trace:
        from snail.shell import trace  # only tools use it

        package.observer = trace.to_console
    fitted = hardware.panel
    screen = Screen(fitted.width, fitted.height, fitted.lit)
    gauge = None
    if battery := hardware.battery():
        from snail.shell.gauge import Gauge  # few boards need it

        gauge = Gauge(battery)
    memory = Memory()  # before the saves are opened, so that their code for repairs does not stay
    shell = Shell(fitted, screen, memory, Saver())
    shell.link_pins, shell.zone = hardware.link_pins, hardware.zone
    shell.push(shell.launcher)
    if gauge:
        shell.launcher.gauge = gauge
        shell.launcher.set_period(gauge.every_ms)
    try:
        shell.buttons = hardware.start_buttons()
        snail.ok_delay = shell.buttons.scanner.ok_delay
        shell.speaker_pin = hardware.speaker_pin()
    except HardwareError as error:
        _halt(shell, str(error))
    # After a reload of the firmware's own making, the user has just closed an app, and has
    # already seen these notices.
    is_fresh = supervisor.runtime.run_reason != supervisor.RunReason.SUPERVISOR_RELOAD
    if hardware.warnings and is_fresh:
        shell.notify("Check the settings", " ".join(hardware.warnings))
    for name in drive.names("") if is_fresh else ():
        if name.lower() in ("snail.py", "snail.mpy"):
            shell.notify("Misplaced file", _MISPLACED % name)
    if shell.watchdog.caused_this_start:
        from snail.shell import faults  # seldom used, so not kept in RAM

        faults.after_watchdog(shell)
    elif shell.preferences["reopen"]:
        shell.preferences["reopen"] = 0
        shell.launcher.wanted = shell.preferences.last_app
    elif is_fresh:
        shell.launcher.wanted = hardware.start_app
    memory.unload_brief()
    return Loop(shell)


def _leave_network() -> None:
    """CircuitPython has joined the network of settings.toml. Only its web workflow needs that."""
    try:
        if os.getenv("CIRCUITPY_WIFI_SSID") and not os.getenv("CIRCUITPY_WEB_API_PASSWORD"):
            import wifi

            wifi.radio.enabled = False
    except (AttributeError, ImportError, ValueError):
        pass  # this board has no getenv or no radio, or the line is malformed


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
