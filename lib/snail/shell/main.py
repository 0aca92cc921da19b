"""Starts the board, and stops it tidily."""

from snail.hardware import HardwareError, panel, settings
from snail.hardware.wiring import Wiring
from snail.shell.loop import Shell


def run() -> None:
    """Run until a reload, Ctrl-C, or a fault of the hardware, which the console then names."""
    try:
        wiring = Wiring(settings.read())
        shell = Shell(panel.start(wiring))
        try:
            shell.start(wiring)
            while True:
                shell.step()
        finally:
            shell.stop()
    except HardwareError as error:
        print("Snailbox has stopped.", error)
