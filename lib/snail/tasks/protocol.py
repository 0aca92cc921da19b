"""Turns a wire that loses and garbles bytes into whole messages, each once and in order.

It touches no pin and reads no clock. docs/link.md describes a frame.
"""

from __future__ import annotations

import os
from binascii import crc32

from micropython import const

LONGEST = const(120)
"""Bytes of UTF-8 in a message."""
MOST_WAITING = const(32)

_HEADER = const(11)
_LONGEST_FRAME = const(160)
_FIRST_RETRY_MS = const(60)
_HEARTBEAT_MS = const(250)
_SILENCE_MS = const(2000)  # longer than the other console stops for to write its saves

# A frame's state is the sender's number as a player, or one of the first two of these.
_UNDECIDED = const(2)
_LEAVING = const(3)
_DEAF = const(4)  # is added while the sender hears nothing, which tells of one broken wire

# UTF-8 has none of these three bytes, so a message never needs escaping.
_ESCAPE, _EDGE, _END_OF_MESSAGE = b"\xfd", b"\xfe", b"\xff"
_NOBODY = b"\0\0\0\0"


class Protocol:
    """One end. Each end picks a random name, and two have met once each has heard its own back."""

    def __init__(self, app: str) -> None:
        self._check = crc32(app.lower().encode())  # so that another app's frames are only noise
        self._unfinished = b""
        self.waiting: list[bytes] = []
        """The messages that the other end has not acknowledged."""
        self.heard: list[tuple[bool, str]] = []
        """For the app, in order: (True, a message) or (False, a change of the connection)."""
        self.player = _UNDECIDED
        self._start_afresh()

    def _start_afresh(self) -> None:
        # This is not `random`, which two consoles may have seeded alike.
        self._name, self._other = os.urandom(4), _NOBODY
        self._met = self._connected = False
        self.under_way = 0
        """How many of the waiting messages have been on the wire."""
        self._sent = self._received = 0  # acknowledged messages each way, modulo 256
        self._silent_ms = self._due_in = 0
        self._retry_ms = _FIRST_RETRY_MS

    def pass_time(self, ms: int) -> None:
        self._due_in -= ms
        if self._met and self._silent_ms < _SILENCE_MS:
            # A long stop at this end is not the other's silence: flash writes can deafen a UART.
            self._silent_ms += min(ms, _HEARTBEAT_MS)
            if self._silent_ms >= _SILENCE_MS:
                self._set_connected(False, "lost")

    def _set_connected(self, connected: bool, change: str) -> None:
        if connected != self._connected:
            self._connected, self._due_in = connected, 0
            self.heard.append((False, change))

    def receive(self, data: bytes) -> None:
        """Take bytes from the wire, in pieces of any size."""
        frames = (self._unfinished + data).split(_EDGE)
        self._unfinished = frames.pop()[-_LONGEST_FRAME:]
        for frame in frames:
            frame = frame.replace(b"\xfd\1", _EDGE).replace(b"\xfd\0", _ESCAPE)
            body = frame[:-4]
            if len(body) >= _HEADER and frame[-4:] == self._checksum(body):
                try:
                    texts = [it.decode() for it in body[_HEADER:].split(_END_OF_MESSAGE)[:-1]]
                except UnicodeError:
                    continue
                self._take(body[:4], body[4:8], body[8], body[9], body[10], texts)

    def _take(
        self, sender: bytes, to: bytes, state: int, first: int, acknowledged: int, texts: list[str]
    ) -> None:
        if sender == self._name:  # an echo of this end, or both have picked the same name
            if not self._met:
                self._start_afresh()
            return
        if sender != self._other:
            self._part()
            self._other, self._due_in = sender, 0
        if to != self._name:
            return
        role = state & ~_DEAF
        if not self._met:
            if role < _UNDECIDED and role != self.player:
                self.player = 1 - role  # whoever has stayed keeps their number
            elif role == self.player or self.player == _UNDECIDED:
                self.player = int(self._name > sender)
            self._met = True
            self._set_connected(True, "joined")
        self._set_connected(state == role, "back" if state == role else "lost")
        self._silent_ms, self._retry_ms = 0, _FIRST_RETRY_MS

        done = (acknowledged - self._sent) & 255
        if 0 < done <= self.under_way:
            del self.waiting[:done]
            self.under_way -= done
            self._sent = acknowledged
        for text in texts[(self._received - first) & 255 :]:
            self.heard.append((True, text))
            self._received = (self._received + 1) & 255
        if texts:
            self._due_in = 0
        if role == _LEAVING:
            self._part()

    def _part(self) -> None:
        """End the meeting, if there is one. The new name makes the other end do the same."""
        if self._met:
            self.heard.append((False, "left"))
            self._start_afresh()

    def frame(self, leaving: bool = False) -> bytes:
        """What to put on the wire now, which is mostly nothing."""
        has_news = self._met and self.waiting and not self.under_way
        if not (self._due_in <= 0 or has_news or leaving):
            return b""
        state = (_LEAVING if leaving else self.player) + _DEAF * (self._silent_ms >= _SILENCE_MS)
        body = self._name + self._other + bytes((state, self._sent, self._received))
        self._due_in = _HEARTBEAT_MS
        if self._met and self.waiting:
            self.under_way = 0
            for message in self.waiting:
                if len(body) + len(message) > _HEADER + LONGEST:
                    break
                body += message + _END_OF_MESSAGE
                self.under_way += 1
            # Retries thin out, so as not to fill the buffer of a console that is busy.
            self._due_in = self._retry_ms
            self._retry_ms = min(2 * self._retry_ms, _HEARTBEAT_MS)
        body += self._checksum(body)
        return _EDGE + body.replace(_ESCAPE, b"\xfd\0").replace(_EDGE, b"\xfd\1") + _EDGE

    def _checksum(self, body: bytes) -> bytes:
        return crc32(body, self._check).to_bytes(4, "little")
