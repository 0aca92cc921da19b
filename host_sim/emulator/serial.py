"""The PC's end of the USB serial console."""

import codecs
import re
from collections.abc import Callable

from host_sim.emulator.chip import Chip

# The window title that CircuitPython sets, and its cursor movements.
_ESCAPES = re.compile(r"\x1b\].*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]|\r")


class Serial:
    """What the board prints before USB connects, some 60 ms into code.py, is lost."""

    def __init__(self, chip: Chip, on_line: Callable[[str], None]) -> None:
        from rp2040py.usb.cdc import USBCDC

        self._on_line = on_line
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._unfinished = ""
        self._unsent = b""
        self._asked: tuple[int, int] | None = None
        self._usb = usb = chip.mcu.usb_ctrl
        self._port = USBCDC(usb)
        self._port.on_serial_data = self._receive
        self._answer, usb.on_endpoint_read = usb.on_endpoint_read, self._ask
        chip.on_reset.append(self._forget)

    def send(self, data: bytes) -> None:
        self._unsent += data
        if self._asked:
            asked, self._asked = self._asked, None
            self._ask(*asked)

    def _ask(self, endpoint: int, size: int) -> None:
        # rp2040py answers with an empty packet every 10 us, which would never let the chip idle.
        if endpoint != self._port._out_endpoint:
            self._answer(endpoint, size)
        elif self._unsent:
            packet, self._unsent = self._unsent[:size], self._unsent[size:]
            self._usb.endpoint_read_done(endpoint, bytearray(packet))
        else:
            self._asked = endpoint, size

    def _receive(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + self._decode(bytes(data))).split("\n")
        for line in lines:
            self._on_line(_ESCAPES.sub("", line))

    def _forget(self) -> None:
        if self._unfinished:
            self._receive(b"\n")
        self._unsent, self._asked = b"", None
