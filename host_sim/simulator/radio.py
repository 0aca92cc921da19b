"""CircuitPython's `wifi.radio`, `socketpool` and `ssl`, over a `Network`."""

import errno
import math
from collections.abc import Callable
from typing import Any, Self, TypeVar

from host_sim.network import Connection, Network

Result = TypeVar("Result")

SSID = "simulator"
"""What CIRCUITPY_WIFI_SSID is, unless settings.toml sets it."""

_POLL_MS = 10
_SHORTEST_PASSWORD, _LONGEST_PASSWORD = 8, 64
_FAULTS = {
    "password": "Authentication failure",
    "absent": "No network with that ssid",
    "silence": "Unknown failure 1",
}


class Radio:
    """It joins a network of any name, unless `fault` says otherwise."""

    def __init__(self, network: Network, sleep: Callable[[float], None]) -> None:
        self.network = network
        self.sleep = sleep
        self.fault = ""
        """Why joining fails: "password", "absent" or "silence". With "" it works."""
        self.join_ms = 0.0
        self.joins = 0
        self.open_sockets: set[Socket] = set()
        self.connected = self._enabled = False

    @property
    def enabled(self) -> bool:
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self.connected &= enabled

    def connect(self, ssid: str, password: str = "", *, timeout: float | None = None) -> None:
        if not self.enabled:
            raise RuntimeError("WiFi is not enabled")
        if password and not _SHORTEST_PASSWORD <= len(password) <= _LONGEST_PASSWORD:
            raise ValueError("password length must be 8-64")
        if self.connected:
            return
        self.joins += 1
        patience = 1000 * (timeout or 8)
        fault = "silence" if self.join_ms > patience else self.fault
        self.sleep(patience if fault == "silence" else self.join_ms)
        if fault:
            raise ConnectionError(_FAULTS[fault])
        self.connected = True

    def reset(self) -> None:
        """As at the end of a program."""
        self.enabled = False
        for socket in list(self.open_sockets):
            socket.close()


class SocketPool:
    AF_INET = 2
    SOCK_STREAM = 1

    def __init__(self, radio: Radio) -> None:
        self._radio = radio

    def socket(self, family: int = AF_INET, type: int = SOCK_STREAM, proto: int = 0) -> "Socket":
        if type != self.SOCK_STREAM:
            raise NotImplementedError("the simulator has only TCP sockets")
        return Socket(self._radio)


class Socket:
    def __init__(self, radio: Radio) -> None:
        self._radio = radio
        self._connection: Connection | None = None
        self._timeout_ms = math.inf
        self.is_secure = False
        radio.open_sockets.add(self)

    def settimeout(self, seconds: float | None) -> None:
        self._timeout_ms = math.inf if seconds is None else 1000 * seconds

    def connect(self, address: tuple[str, int]) -> None:
        if not self._radio.connected:
            raise OSError(errno.EHOSTUNREACH)
        self._connection = self._radio.network.connect(*address, self.is_secure)
        self._wait_for(self._connection.finish_opening)

    def send(self, data: bytes) -> int:
        self._connected().send(bytes(data))
        return len(data)

    def recv_into(self, buffer: bytearray, size: int = 0) -> int:
        data = self._wait_for(lambda: self._connected().receive(size or len(buffer)))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._radio.open_sockets.discard(self)
        if self._connection:
            self._connection.close()
        self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _connected(self) -> Connection:
        if not (self._connection and self._radio.connected):
            raise OSError(errno.ENOTCONN)
        return self._connection

    def _wait_for(self, attempt: Callable[[], Result]) -> Result:
        waited = 0
        while True:
            try:
                return attempt()
            except OSError as error:
                if error.args[0] != errno.EAGAIN or not self._timeout_ms:
                    raise
            if waited >= self._timeout_ms:
                raise OSError(errno.ETIMEDOUT)
            self._radio.sleep(_POLL_MS)
            waited += _POLL_MS


class SSLContext:
    """The network does the encrypting and checks the certificate."""

    def wrap_socket(self, socket: Socket, **options: Any) -> Socket:
        socket.is_secure = True
        return socket
