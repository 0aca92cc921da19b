"""Takes the place of `snail.net.http`. The page makes the request, since the Worker cannot."""

from __future__ import annotations

from host_sim.web.board import page, real_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

_PIECE = 4096

_replies: dict[int, dict[str, Any] | None] = {}
_last_id = 0


class FetchError(Exception):
    """Its text is the reason that the app gets."""


def download(url: str, clock: object) -> Generator[bytes]:
    global _last_id
    number = _last_id = _last_id + 1
    _replies[number] = None
    page.send("fetch", id=number, url=url)
    try:
        while (reply := _replies[number]) is None:
            yield b""
    finally:
        del _replies[number]
    if reply["error"]:
        raise FetchError(reply["error"])
    real_time.set_seconds(reply["seconds"])
    import binascii  # not sooner, or it would be the slow one of MicroPython's frozen library

    body = binascii.a2b_base64(reply["base64"])
    for start in range(0, len(body), _PIECE):
        yield body[start : start + _PIECE]


def keep_room_for_tls(most: int) -> None:
    """The browser does the TLS, which takes nothing of this heap."""


def is_keeping_room() -> bool:
    return False


def switch_off() -> None:
    """There is no radio."""


def _receive(message: dict[str, Any]) -> None:
    if message["id"] in _replies:  # or else its app has closed
        _replies[message["id"]] = message


page.handlers["reply"] = _receive
