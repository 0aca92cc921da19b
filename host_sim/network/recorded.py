"""Servers that answer from recorded replies, in virtual time. They open no socket."""

import errno
import itertools
from collections.abc import Callable, Iterator, Mapping
from email.utils import formatdate

from host_sim.network import BAD_CERTIFICATE, NO_SUCH_HOST, would_block
from host_sim.network.replies import Reply, matches

FIRST_DATE = 1_780_304_400
"""What servers take the time to be when the simulator starts: 1 June 2026, 09:00 UTC."""

_ERRORS = {"host": NO_SUCH_HOST, "refused": errno.ECONNRESET, "certificate": BAD_CERTIFICATE}
_EVERY_FAILURE = (
    Reply(fail="host"),
    Reply(status=500),
    Reply(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{", is_raw=True),
    Reply(fail="certificate"),
    Reply(status=429),
    Reply(fail="memory"),
    Reply(status=302, headers={"Location": "/"}),
    Reply(fail="silence"),
)


class Recorded:
    def __init__(self, replies: Mapping[str, Reply], now: Callable[[], float]) -> None:
        self.replies = dict(replies)
        self.now = now
        self.requests: list[str] = []
        """Every address that has been asked for."""
        self.on_unknown: Callable[[str], object] = lambda address: None
        self._failures: Iterator[Reply] | None = None

    def set_offline(self, is_offline: bool) -> None:
        """Make every request fail, each in another way than the last; or end that."""
        self._failures = itertools.cycle(_EVERY_FAILURE) if is_offline else None

    def connect(self, host: str, port: int, is_secure: bool) -> "RecordedConnection":
        scheme, usual_port = ("https", 443) if is_secure else ("http", 80)
        return RecordedConnection(self, f"{scheme}://{host}" + f":{port}" * (port != usual_port))

    def reply_to(self, address: str) -> Reply:
        self.requests.append(address)
        if self._failures:
            return next(self._failures)
        for pattern, reply in self.replies.items():
            if matches(pattern, address) or matches(pattern + "/", address):
                return reply
        self.on_unknown(address)
        return Reply(fail="host")


class RecordedConnection:
    """Only the request tells which reply is meant, so a failure comes when that is sent."""

    def __init__(self, network: Recorded, site: str) -> None:
        self._network, self._site = network, site
        self._request = self._answer = b""
        self._sent = 0
        self._due = float("inf")

    def finish_opening(self) -> None:
        pass

    def send(self, data: bytes) -> None:
        self._request += data
        if not self._request.endswith(b"\r\n\r\n"):
            return
        reply = self._network.reply_to(self._site + self._request.split()[1].decode("latin-1"))
        if reply.fail in _ERRORS:
            raise OSError(_ERRORS[reply.fail])
        if reply.fail == "memory":
            raise MemoryError
        if not reply.fail:
            self._due = self._network.now() + reply.delay_ms
            self._answer = reply.body if reply.is_raw else self._head(reply) + reply.body

    def _head(self, reply: Reply) -> bytes:
        date = formatdate(FIRST_DATE + self._due / 1000, usegmt=True)
        headers = {"Date": date, "Content-Length": str(len(reply.body)), **reply.headers}
        lines = [f"HTTP/1.1 {reply.status} Recorded", *map(": ".join, headers.items()), "", ""]
        return "\r\n".join(lines).encode(errors="replace")

    def receive(self, most: int) -> bytes:
        if self._network.now() < self._due:
            raise would_block()
        piece = self._answer[self._sent : self._sent + most]
        self._sent += len(piece)
        return piece

    def close(self) -> None:
        pass
