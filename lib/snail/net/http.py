"""One GET over the board's Wi-Fi, in steps. Whatever goes wrong becomes a short reason."""

from __future__ import annotations

import errno
import gc
import os
import time

from micropython import const

from snail.hardware import wall_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from snail.hardware.timers import Clock

_PATIENCE_S = const(15)  # for a join, for a connection, and for each _PIECE of a reply
_PIECE = const(512)
_LONGEST_HEAD = const(8192)
_MOST_REDIRECTS = const(5)

_NO_SUCH_HOST = const(-2)
# mbedTLS's errors. One that wraps another is the sum of the two.
_BAD_CERTIFICATE = -0x2700, -0x3000
_NO_MEMORY = -0x2880, -0x3F80, -0x4D80, -0x7F00, errno.ENOMEM
_NO_MEMORY_FOR_A_NUMBER = const(0x10)

_radio: Any = None
_room: bytearray | None = None


class FetchError(Exception):
    """Its text is the reason that the app gets."""


class _Sent(Exception):
    """Stops `adafruit_requests` where it would wait for the reply."""


def download(url: str, clock: Clock) -> Generator[bytes]:
    """The body, piece by piece. An empty piece means that nothing has come yet."""
    pool = _join()
    for _ in range(_MOST_REDIRECTS + 1):
        yield b""  # so that presses are answered between the two long waits
        url = _escaped(url)
        scheme, _, host, path = url.split("/", 3)
        connection = _Connection(clock)
        try:
            connection.open(pool, scheme == "https:", host)
            import adafruit_requests as requests  # after TLS has had the most room

            session = requests.Session(connection)
            headers = {"Host": host, "User-Agent": "Snailbox", "Connection": "close"}
            headers["Accept-Encoding"] = "identity"
            try:
                session.get("http://%s/%s" % (host, path), headers=headers)  # TLS is already on
            except _Sent:
                connection.send_request()
            status = 0
            while status < 200:  # the real reply follows any "100 Continue" or "103 Early Hints"
                yield from connection.wait_for(1)
                reply = requests.Response(connection, session, "GET")
                status, headers = reply.status_code, reply.headers
            if "date" in headers:
                wall_clock.set_from_http(headers["date"], headers.get("age", "0"))
            if status < 300:
                yield from _body(reply, connection)
                return
        except OSError as error:
            raise FetchError(_reason(error.args[0] if error.args else 0, connection))
        except ImportError:
            raise FetchError("Reinstall Snailbox")
        except (ValueError, OverflowError, RuntimeError):
            raise FetchError("Reply garbled")
        finally:
            connection.close()
        if status >= 400 or "location" not in headers:
            raise FetchError("HTTP error %d" % min(status, 999))
        url = _redirected(scheme, host, path, headers["location"])
    raise FetchError("Too many redirects")


def switch_off() -> None:
    """Leave the network, unless CircuitPython's web workflow needs it."""
    global _radio
    if _radio and not os.getenv("CIRCUITPY_WEB_API_PASSWORD"):
        _radio.enabled = False
    _radio = None


def keep_room_for_tls(most: int) -> None:
    """TLS needs 17 KB in one piece. Hold the gap that it has left, or the app would cut it up.

    At most `most` bytes are taken. With 0, a gap that is held is given back.
    """
    global _room
    if not most:
        _room = None
    size = min(most, 24_000)
    while not _room and size > 16_000:
        try:
            _room = bytearray(size)
        except MemoryError:
            size -= 1000


def is_keeping_room() -> bool:
    return bool(_room)


def _join() -> Any:
    """Join the network of settings.toml, and give a socket pool. No error quotes a setting."""
    global _radio
    try:
        import socketpool
    except ImportError:
        raise FetchError("No Wi-Fi chip")
    try:
        name = os.getenv("CIRCUITPY_WIFI_SSID")
        if not name:
            raise FetchError("Wi-Fi is not set up")
        import wifi  # on an ESP32 this starts the radio

        _radio = wifi.radio
        _radio.enabled = True
        if not _radio.connected:
            password = os.getenv("CIRCUITPY_WIFI_PASSWORD") or ""
            _radio.connect(str(name), str(password), timeout=_PATIENCE_S)
        return socketpool.SocketPool(_radio)
    except ValueError:
        raise FetchError("Bad Wi-Fi settings")
    except (OSError, RuntimeError) as error:
        if "Authentication" in str(error):
            raise FetchError("Wrong Wi-Fi password")
        raise FetchError("Wi-Fi not found" if "ssid" in str(error) else "Cannot join Wi-Fi")


def _escaped(url: str) -> str:
    """The address with a path, without a fragment, and in printable ASCII."""
    scheme, _, rest = url.partition("#")[0].partition("://")
    host = rest.partition("/")[0].partition("?")[0]
    name, colon, port = host.partition(":")
    is_name = name and not name.lower().strip("abcdefghijklmnopqrstuvwxyz0123456789.-_")
    if not is_name or colon and not (len(port) < 6 and port.isdigit() and int(port) < 65536):
        raise FetchError("Bad address")
    path = rest[len(host) :].encode()
    escaped = "".join([chr(byte) if 32 < byte < 127 else "%%%02X" % byte for byte in path])
    return "%s://%s%s%s" % (scheme, host, "" if path[:1] == b"/" else "/", escaped)


def _redirected(scheme: str, host: str, path: str, location: str) -> str:
    if location.startswith("//"):
        return scheme + location
    first = location.partition("/")[0].partition("?")[0]
    if ":" in first:
        if first.lower() not in (scheme, "https:"):
            raise FetchError("Unsafe redirect")
        return first.lower() + location[len(first) :]
    if location.startswith("/"):
        return scheme + "//" + host + location
    path = path.partition("?")[0]
    if not location.startswith("?"):
        path = path[: path.rfind("/") + 1]
        while location.startswith(("./", "../")):
            dots, _, location = location.partition("/")
            if dots == "..":
                path = path[: path[:-1].rfind("/") + 1]
    return "%s//%s/%s%s" % (scheme, host, path, location)


def _body(reply: Any, connection: _Connection) -> Iterator[bytes]:
    headers = reply.headers
    is_packed = headers.get("content-encoding", "identity") != "identity"
    if is_packed or not headers.get("content-length", "0").isdigit():
        raise FetchError("Reply garbled")
    is_chunked = headers.get("transfer-encoding", "").lower() == "chunked"
    left = 0 if reply.status_code == 204 else int(headers.get("content-length", -1))
    connection.may_end = left < 0 and not is_chunked
    pieces = reply.iter_content(_PIECE)
    while left or is_chunked:
        # The line end that closes a chunk does not show that the next has come.
        yield from connection.wait_for(3 if is_chunked else 1)
        piece = b""
        for piece in pieces:  # noqa: B007  (CircuitPython's next() takes no default)
            break
        if not piece:
            return
        left -= len(piece)
        connection.allowance = _LONGEST_HEAD
        yield piece


def _reason(code: int, connection: _Connection) -> str:
    if code == _NO_SUCH_HOST:
        return "No such host"
    if code in _BAD_CERTIFICATE:
        return "Bad certificate"
    if code in _NO_MEMORY or isinstance(code, int) and abs(code) & 0x7F == _NO_MEMORY_FOR_A_NUMBER:
        return "Too little memory"
    if connection.is_answering:
        return "Reply cut off"
    return "TLS failed" if isinstance(code, int) and code < 0 else "No answer"


class _Connection:
    """A socket for `adafruit_requests`, and the pool that gives it out.

    The library alone would take a cut-off reply for a whole one, or wait on it for ever. And it
    would keep any amount of headers. This lets the caller wait for data without blocking, too.
    """

    SOCK_STREAM = 1

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._socket: Any = None
        self._plain_socket: Any = None
        self._buffer = self._request = b""
        self._inbox = bytearray(_PIECE)
        self._has_ended = self.is_answering = False
        self.may_end = False
        """Whether only the end of the connection marks that of the reply."""
        self.allowance = _LONGEST_HEAD
        """How many more bytes the library may read before it has to give a piece of the body."""
        self._deadline = self._received = 0

    def open(self, pool: Any, is_secure: bool, host: str) -> None:
        global _room
        name, _, port = host.partition(":")
        if is_secure:
            _room = None
        gc.collect()
        try:
            self._socket = self._plain_socket = pool.socket(pool.AF_INET, pool.SOCK_STREAM)
        except RuntimeError:  # "Out of sockets", which is what a Pico W says if it has no RAM
            raise MemoryError
        if is_secure:
            import ssl

            context = ssl.create_default_context()  # it checks the certificate and its name
            self._socket = context.wrap_socket(self._socket, server_hostname=name)
        self._socket.settimeout(_PATIENCE_S)
        self._socket.connect((name, int(port or (443 if is_secure else 80))))

    def send_request(self) -> None:
        while self._request:
            self._request = self._request[self._socket.send(self._request) :]
        self._socket.settimeout(0)
        self._renew_deadline()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
            self._plain_socket.close()  # after a failed handshake, TLS leaves this one open
        self._socket = self._plain_socket = None  # the library keeps its pools until it is unloaded

    def wait_for(self, count: int) -> Iterator[bytes]:
        """Yield until so many bytes can be read at once, or no more will come."""
        while len(self._buffer) < count and not self._has_ended:
            try:
                size = self._socket.recv_into(self._inbox)
            except OSError as error:
                if error.args[0] != errno.EAGAIN:
                    raise
                if self._clock.now() > self._deadline:
                    raise OSError(errno.ETIMEDOUT)
                yield b""
                continue
            self._buffer += self._inbox[:size]
            self._has_ended = not size
            self.is_answering |= size > 0
            self._received += size
            if self._received >= _PIECE:
                self._renew_deadline()

    def _renew_deadline(self) -> None:
        self._deadline, self._received = self._clock.now() + 1000 * _PATIENCE_S, 0

    # What the library calls

    def getaddrinfo(self, *address: object) -> list[tuple[object, ...]]:
        return [(0, 0, address)]

    def socket(self, *kind: object) -> _Connection:
        return self

    def connect(self, _: object) -> None:
        """`open` has done that, in a step of its own."""

    settimeout = connect

    def send(self, data: bytes) -> int:
        self._request += data  # the library sends word by word, and TLS would wrap each
        return len(data)

    def recv(self, size: int) -> None:
        """The library asks this way only for the first byte, when the request is complete."""
        raise _Sent

    def recv_into(self, into: bytearray, size: int = 0) -> int:
        for _ in self.wait_for(1):
            time.sleep(0.01)
        buffer = self._buffer
        if not (buffer or self.may_end):
            raise OSError(errno.ECONNRESET)
        if size < 0:
            raise ValueError  # a chunk's length
        if size:
            size = min(size, len(buffer))
        else:  # it wants a line. If it got more, `wait_for` could not know what is left to read.
            size = min(len(into), buffer.find(b"\n") + 1 or len(buffer))
        self.allowance -= size
        if self.allowance < 0:
            raise FetchError("Reply too long")
        into[:size], self._buffer = buffer[:size], buffer[size:]
        return size
