"""The board's only line to the page, and the time that the page gives it.

A message is a line of JSON that has a `kind`, and may be followed by bytes. An app can send any
message that we can, so the page trusts none. client/src/protocol.ts lists them.
"""
# ruff: noqa: PTH123, SIM115  (MicroPython has no pathlib, and the line stays open)

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MS_TO_READ_THE_CLOCK = 0.002  # so that a loop which waits for a time to come does end

_line = open("/dev/page", "r+b")

handlers: dict[str, Callable[[dict[str, Any]], None]] = {}
"""What to do with each kind of message from the page."""


class Clock:
    """Milliseconds since the board started. Sleeping runs ahead, and the Worker then waits."""

    def __init__(self) -> None:
        self.ms = 0.0

    def read(self) -> float:
        self.ms += _MS_TO_READ_THE_CLOCK
        return self.ms

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.ms += 1000 * seconds


clock = Clock()


def send(kind: str, data: bytes = b"", **fields: object) -> None:
    fields["kind"] = kind
    _line.write(json.dumps(fields).encode() + b"\n" + data)


def receive() -> None:
    """Catch up with the page's time, and handle the messages that wait."""
    news = json.loads(_line.read())
    clock.ms = max(clock.ms, news["now"])
    for message in news["messages"]:
        handlers[message["kind"]](message)
