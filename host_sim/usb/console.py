"""Shows what a board prints on its USB serial console."""

import codecs
import errno
import re
from collections.abc import Callable
from time import sleep

import serial
from adafruit_board_toolkit import circuitpython_serial

from host_sim.errors import UserError, printable

# A board ignores the speed, except that 1200 sends it to its bootloader.
_BAUD = 115_200
_CTRL_C, _CTRL_D = b"\x03", b"\x04"

# CircuitPython sets the window's title, clears lines and moves the cursor. None of that is output.
_DECORATION = re.compile(r"\x1b\]0;[^\x1b\n]{0,200}\x1b\\|\x1b\[[0-9]{0,3}[DGK]|\r")
_START_OF_DECORATION = re.compile(r"\x1b(\](0(;[^\x1b\n]{0,200}\x1b?)?)?|\[[0-9]{0,3})?\Z")


class Text:
    """Turns a board's bytes, however they are split, into text that is safe to print."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._held_back = ""

    def add(self, data: bytes) -> str:
        text = self._held_back + self._decode(data)
        finished = max((found.end() for found in _DECORATION.finditer(text)), default=0)
        unfinished = _START_OF_DECORATION.search(text, finished)
        end = unfinished.start() if unfinished else len(text)
        self._held_back = text[end:]
        return printable(_DECORATION.sub("", text[:end]))


def find_port(uid: str = "") -> str:
    """The console of the board with this UID, as its boot_out.txt gives it, or of the only one."""
    ports = list(circuitpython_serial.repl_comports())
    if uid:
        ports = [port for port in ports if (port.serial_number or "").upper() == uid.upper()]
    if not ports:
        raise UserError(
            "No CircuitPython console was found. Plug the board in with a cable that carries "
            "data, or name its serial port with --port."
        )
    if len(ports) > 1:
        choices = "".join(f"\n  --port {port.device}    {port.description}" for port in ports)
        raise UserError(f"{len(ports)} boards are plugged in. Choose one:{choices}")
    return str(ports[0].device)


def watch(
    find: Callable[[], str],
    show: Callable[[str], object],
    tell: Callable[[str], object],
    restart: bool = False,
) -> None:
    """Pass the board's output to `show` until interrupted, and wait for it when it is unplugged.

    `find` names the port, which may differ each time. `tell` is given news of the connection.
    """
    port = _open(find())
    while True:
        tell(f"Showing the console on {port.port}. Ctrl-C stops.")
        text = Text()
        try:
            with port:
                if restart:
                    restart = False
                    _restart(port)
                while True:
                    show(text.add(port.read(port.in_waiting or 1)))
        except OSError:
            tell("The board has gone. Waiting for it to come back.")
        port = _reopen(find)


def _restart(port: serial.Serial) -> None:
    """Stop code.py, give the open app time to save, and run code.py again."""
    port.write(_CTRL_C)
    sleep(1)
    port.write(_CTRL_D)


def _open(name: str) -> serial.Serial:
    try:
        return serial.Serial(name, _BAUD, timeout=0.2, exclusive=True)
    except serial.SerialException as error:
        if error.errno == errno.EACCES:
            fix = "Add yourself to the group that owns it, often `dialout`, and log in again"
        elif error.errno == errno.ENOENT:
            fix = "Check its name, or leave --port out"
        else:
            fix = "Close any other program that has it open, such as Thonny or Mu"
        raise UserError(f"{name} cannot be opened ({error.strerror or error}). {fix}.") from None


def _reopen(find: Callable[[], str]) -> serial.Serial:
    while True:
        sleep(0.2)
        try:
            return _open(find())
        except UserError:
            continue
