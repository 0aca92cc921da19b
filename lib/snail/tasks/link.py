"""The task of `snail.link`: a UART, the protocol that runs on it, and the app's callbacks."""

from __future__ import annotations

import time

import board
import busio
from micropython import const

from snail.context import Session, Task
from snail.tasks.protocol import LONGEST, MOST_WAITING, Protocol
from snail.ui import need, need_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Callback = Callable[[str], object]

_BAUD = const(115_200)
_BUFFER = const(1024)  # 1.4 s of the most that the other end sends to one that does not answer
_POLL_MS = const(10)
_POLL_ALONE_MS = const(100)
_POLL_ASLEEP_MS = const(1000)
_UNFIT_PINS = "The link cannot use %s and %s: %s. Set SNAIL_PIN_TX and SNAIL_PIN_RX."


def link(app: Session, on_message: Callback, on_change: Callback | None) -> Link:
    """An app has one link. Asking again only changes its callbacks."""
    need_function("link", on_message)
    if on_change is not None:
        need_function("link", on_change)
    if app.items is not None:
        raise RuntimeError("link() does not work inside draw(). Call it in start() or key()")
    for task in app.tasks:
        if isinstance(task, Link) and task._uart:
            break
    else:
        task = Link(app)
        app.tasks.append(task)
    task._on_message, task._on_change = on_message, on_change
    return task


class Link(Task):
    """docs/link.md describes what is public here."""

    _on_message: Callback
    _on_change: Callback | None

    def __init__(self, app: Session) -> None:
        self.connected = False
        self.player = 0
        self.problem = ""
        self._app = app
        self._protocol = Protocol(app.name)
        self._last_turn = app.shell.clock.now()
        self._uart: busio.UART | None = None
        tx: Any
        rx: Any
        tx, rx = [getattr(board, name.upper(), name) for name in app.shell.link_pins]
        try:
            self._uart = busio.UART(tx, rx, baudrate=_BAUD, timeout=0, receiver_buffer_size=_BUFFER)
        except (TypeError, ValueError) as error:  # a TypeError is for a name that is not a pin's
            cause = error if isinstance(error, ValueError) else "no such pin"
            self.problem = _UNFIT_PINS % (app.shell.link_pins + (cause,))
            print(self.problem)

    def send(self, text: str) -> bool:
        """Queue a message. False means that it was refused, and will not arrive."""
        message = need("send", text).encode()
        if len(message) > LONGEST:
            raise ValueError("send() takes up to 120 bytes, not %d. Split it" % len(message))
        if self._app.items is not None:
            raise RuntimeError("send() does not work inside draw(). Call it in key() or tick()")
        if not self._uart or len(self._protocol.waiting) >= MOST_WAITING:
            return False
        self._protocol.waiting.append(message)
        return True

    def cancel(self) -> None:
        """Drop the messages that have not set out yet."""
        del self._protocol.waiting[self._protocol.under_way :]

    def turn(self, now: int, ready: bool, asleep: bool) -> int | None:
        uart, protocol = self._uart, self._protocol
        if not uart:
            return None
        protocol.pass_time(now - self._last_turn)
        self._last_turn = now
        arrived = uart.in_waiting
        if arrived:
            protocol.receive(uart.read(arrived) or b"")
        self._write()  # before the app acts on a message, in case the power then fails
        if protocol.heard:
            while protocol.heard and self._uart:
                self._tell(*protocol.heard.pop(0))
            self._write()  # the app's answers do not wait for its next picture
            return 0
        if self.connected or arrived:
            return _POLL_MS
        return _POLL_ASLEEP_MS if asleep else _POLL_ALONE_MS

    def _tell(self, is_message: bool, text: str) -> None:
        callback = self._on_message if is_message else self._on_change
        if not is_message:
            self.connected = text in ("joined", "back")
            self.player = self._protocol.player
            self._app.shell.stale = True
        if callback:
            self._app.call(callback, text)

    def _write(self, leaving: bool = False) -> None:
        frame = self._protocol.frame(leaving)
        if frame and self._uart:
            self._uart.write(frame)

    def close(self) -> None:
        """Say goodbye, and free the pins."""
        if self._uart:
            try:
                self._write(True)
                time.sleep(0.004)  # deinit() would cut off the 32 bytes that the UART holds
            finally:
                self._uart.deinit()
                self._uart, self.connected = None, False
