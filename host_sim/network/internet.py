"""Real connections from this PC. Each is opened in a thread, so that the window stays alive."""

import contextlib
import errno
import socket
import ssl
import threading
import time

from host_sim.network import BAD_CERTIFICATE, NO_SUCH_HOST, TLS_FAILED, would_block

_TIMEOUT_S = 15
_POLL_S = 0.004  # so that virtual time cannot race through the board's patience


class Internet:
    def __init__(self, context: ssl.SSLContext | None = None) -> None:
        """Certificates are checked by `context`, or else against this PC's authorities."""
        self._context = context

    def connect(self, host: str, port: int, is_secure: bool) -> "RealConnection":
        context = (self._context or ssl.create_default_context()) if is_secure else None
        return RealConnection(host, port, context)


class RealConnection:
    def __init__(self, host: str, port: int, context: ssl.SSLContext | None) -> None:
        self._socket: socket.socket
        self._error = 0
        self._is_closed = False
        self._opening = threading.Thread(target=self._open, args=(host, port, context), daemon=True)
        self._opening.start()

    def _open(self, host: str, port: int, context: ssl.SSLContext | None) -> None:
        try:
            opened = socket.create_connection((host, port), _TIMEOUT_S)
            self._socket = context.wrap_socket(opened, server_hostname=host) if context else opened
        except (OSError, UnicodeError) as error:
            self._error = _boards_number_for(error)
        if self._is_closed:
            self.close()

    def finish_opening(self) -> None:
        self._opening.join(_POLL_S)
        if self._opening.is_alive():
            raise would_block()
        if self._error:
            raise OSError(self._error)

    def send(self, data: bytes) -> None:
        try:
            self._socket.settimeout(_TIMEOUT_S)
            self._socket.sendall(data)
        except OSError as error:
            raise OSError(_boards_number_for(error)) from None

    def receive(self, most: int) -> bytes:
        try:
            self._socket.setblocking(False)
            return self._socket.recv(most)
        except (BlockingIOError, ssl.SSLWantReadError):
            time.sleep(_POLL_S)
            raise would_block() from None
        except OSError as error:
            raise OSError(_boards_number_for(error)) from None

    def close(self) -> None:
        self._is_closed = True
        with contextlib.suppress(AttributeError):  # it never opened
            self._socket.close()


def _boards_number_for(error: Exception) -> int:
    if isinstance(error, socket.gaierror | UnicodeError):
        return NO_SUCH_HOST
    if isinstance(error, ssl.SSLCertVerificationError):
        return BAD_CERTIFICATE
    return TLS_FAILED if isinstance(error, ssl.SSLError) else errno.ECONNRESET
