"""Drives the main loop on a board."""

from __future__ import annotations

import time

import supervisor
from micropython import const

from snail.hardware import HardwareError
from snail.shell import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.loop import Loop, ReloadException

_NAP_MS = const(3)  # between looks at the buttons


def run() -> None:
    """Run until a reload or Ctrl-C. A fault of the hardware is reported until then."""
    try:
        loop = start()
        try:
            _run(loop)
        except ReloadException:
            _wait_for_refused_saves(loop)
            raise
        finally:
            _close_panel(loop)
    except HardwareError as error:
        from snail.hardware.failure import report_forever  # seldom used, so not kept in RAM

        report_forever(str(error))


def start() -> Loop:
    """Bring up the panel, the buttons and the shell. The loop's first turn draws the screen."""
    # CircuitPython collects garbage after each import, which takes longer the more is loaded. So
    # what only starts the panel comes and goes before the shell is imported.
    from snail.hardware import device

    hardware = device.start()
    for name in device.ONLY_TO_START:
        memory.unload(name)
    from snail.shell.startup import start

    return start(hardware)


def rest(loop: Loop, ms: int) -> None:
    """Wait for `ms`, or until a button goes down or up."""
    shell = loop.shell
    session = shell.stack[-1]
    if loop.asleep:
        from snail.hardware.power import light_sleep  # seldom used, so not kept in RAM

        if light_sleep(shell.buttons, ms):
            shell.wake()
    elif ms <= _NAP_MS or session.ticks_quickly():
        time.sleep(ms / 1000)
    else:
        now, waiting, due = shell.clock.now, shell.buttons.waiting, session.due
        end = now() + ms
        while ms > 0 and not waiting() and session.due == due:  # a test may call every()
            time.sleep((ms if ms < _NAP_MS else _NAP_MS) / 1000)
            ms = end - now()


def _run(loop: Loop) -> None:
    shell = loop.shell
    shell.memory.can_reload = True
    try:
        while not (shell.memory.wants_reload and shell.stack[-1] is shell.launcher):
            if not shell.shown:
                memory.wipe_call_stack()
            ms = loop.turn()
            if ms:
                rest(loop, ms)
    except Exception:
        if not shell.memory.wants_reload:  # if it does, an app has damaged the firmware in RAM
            raise
    finally:
        loop.stop()
    supervisor.reload()


def _close_panel(loop: Loop) -> None:
    try:
        loop.shell.panel.close()
    except Exception:
        if not loop.shell.memory.wants_reload:  # if it does, an app may have released the display
            raise


def _wait_for_refused_saves(loop: Loop) -> None:
    """A reload would lose a save that could not be written. Let the user keep it or drop it."""
    shell = loop.shell
    saver = shell.saver
    if not any(name[0] != "/" for name in saver.pending):  # the shell's own names start so
        return
    try:
        shell.discard()
        shell.wake()
        saver.notice = ""
        from snail.shell.notice import WaitingSave  # seldom used, so not kept in RAM

        shell.push(WaitingSave(shell))
        # A BACK that is still down at the reload would close the app that opens next.
        while saver.pending and (shell.stack[-1] is not shell.launcher or shell.buttons.down):
            try:
                rest(loop, loop.turn() or 1)
            except ReloadException:
                pass  # the PC has written again
    except Exception as error:  # the PC may have replaced the firmware's own files
        print("A save is lost:", error)
