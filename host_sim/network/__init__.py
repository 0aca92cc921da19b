"""What lies beyond a simulated board's Wi-Fi: the real internet, or recorded replies."""

import errno
from typing import Protocol

NO_SUCH_HOST = -2
"""The number of the `OSError` that CircuitPython raises when DNS fails."""
BAD_CERTIFICATE = -0x2700
TLS_FAILED = -0x7200
"""Two of mbedTLS's, which CircuitPython passes on in the same way."""


class Connection(Protocol):
    """No call waits. One that cannot finish yet raises `would_block()`."""

    def finish_opening(self) -> None: ...
    def send(self, data: bytes) -> None: ...
    def receive(self, most: int) -> bytes: ...
    def close(self) -> None: ...


class Network(Protocol):
    def connect(self, host: str, port: int, is_secure: bool) -> Connection: ...


def would_block() -> OSError:
    return OSError(errno.EAGAIN)
