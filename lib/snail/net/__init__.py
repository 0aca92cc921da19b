"""The task of `snail.fetch`. It takes one step of a download between two turns of the loop."""

from __future__ import annotations

from micropython import const

from snail.context import Session, Task
from snail.net.http import FetchError, download, is_keeping_room, keep_room_for_tls, switch_off
from snail.ui import need, need_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    Callback = Callable[[Any, Any], object]

_POLL_MS = const(20)
_MOST_QUEUED = const(8)
_MOST_TASKS = const(64)
_LONGEST_TEXT = const(16_384)
_ROOM_FOR_THE_APP = const(28_000)  # bytes, for it to go on while a gap is kept for TLS
_LONGEST_MS = const(600_000)  # so that an endless reply cannot keep the radio on for good
_UNATTENDED_MS = const(300_000)
_NO_MEMORY = "Too little memory"


def fetch(app: Session, url: str, then: Callback, fields: Sequence[str] | None) -> None:
    if not need("fetch", url).startswith(("http://", "https://")):
        raise ValueError("fetch() needs an address that starts with https:// or http://")
    need_function("fetch", then)
    if fields is not None:
        for field in need("fetch", fields, (list, tuple), "its fields as a list"):
            need("fetch", field)
        fields = tuple(fields)
    if app.items is not None:
        raise RuntimeError("fetch() does not work inside draw(). Call it in start() or key()")
    if len(app.tasks) >= _MOST_TASKS:
        raise RuntimeError("over 64 calls of fetch() are waiting. Wait for their answers")
    app.tasks.append(Fetch(app, url, then, fields))


class Fetch(Task):
    """An app's requests are made one at a time, in order, and share one join."""

    def __init__(
        self, app: Session, url: str, then: Callback, fields: Sequence[str] | None
    ) -> None:
        self._app = app
        self._then = then
        self._steps = self._receive(url, fields)
        self._is_secure = url.startswith("https:")
        self._started = False
        self._result: object = None
        # A held button can ask faster than any network answers. That must not end the app.
        self._error = "Too many requests" if len(self._queue()) >= _MOST_QUEUED else None
        self._frame = app.shell.frames + 1
        app.shell.stale = True

    def _queue(self) -> list[Task]:
        """The app's requests that have no answer yet."""
        return [it for it in self._app.tasks if isinstance(it, Fetch) and not it._is_answered()]

    def _is_answered(self) -> bool:
        return self._result is not None or self._error is not None

    def turn(self, now: int, ready: bool, asleep: bool) -> int | None:
        app = self._app
        shell = app.shell
        if self._is_answered():
            if shell.stack[-1] is app:
                app.call(self._then, self._result, self._error)
                if not self._queue():
                    switch_off()
                    self._free_ram(now)
                return None
            if not any(it._started for it in self._queue()):  # type: ignore[attr-defined]
                switch_off()
            return 10 * _POLL_MS
        if not self._started:
            if self._queue()[0] is not self:
                return _POLL_MS
            if shell.stack[-1] is not app:  # a join would freeze the dialog
                switch_off()
                return 10 * _POLL_MS
            if not asleep and not (ready and shell.frames >= self._frame):
                return _POLL_MS
            self._started = True
            # TLS and the HTTP library need large gaps in the heap. The panel keeps its picture.
            shell.make_room()
            shell.saver.flush(now, True)
        return self._step()

    def _free_ram(self, now: int) -> None:
        """A heap that is nearly full grows into the RAM that a Pico W's radio needs.

        So this code makes way between requests. If that was not enough, only a reload helps.
        """
        app = self._app
        shell = app.shell
        if not is_keeping_room() and sum([isinstance(it, Fetch) for it in app.tasks]) == 1:
            shell.memory.unload_network()
        if self._error == _NO_MEMORY and not self._is_secure and shell.memory.can_reload:
            shell.memory.wants_reload = True
            if now - max(shell.last_active, app.opened) >= _UNATTENDED_MS:
                from supervisor import reload  # here, since PC tools import this package too

                shell.preferences["reopen"] = 1
                reload()

    def _step(self) -> int:
        """A step may block for longer than the watchdog allows. Each has a timeout of its own."""
        watchdog = self._app.shell.watchdog
        watchdog.disarm()
        try:
            return next(self._steps)
        except StopIteration:
            pass
        except MemoryError:
            self._error = _NO_MEMORY
        except FetchError as error:
            self._error = str(error)
        finally:
            watchdog.arm()
        memory = self._app.shell.memory
        memory.make_room()
        if self._error == _NO_MEMORY:
            keep_room_for_tls(0)  # the app may go on by HTTP, which would lack that RAM
        elif self._is_secure:
            keep_room_for_tls(memory.free() - _ROOM_FOR_THE_APP)
        return 0

    def _receive(self, url: str, fields: Sequence[str] | None) -> Generator[int]:
        """Set the result. After each step, yield the milliseconds to wait for the next."""
        clock = self._app.shell.clock
        deadline = clock.now() + _LONGEST_MS
        text, picker = bytearray(), None
        pieces = download(url, clock)
        try:
            for piece in pieces:
                if clock.now() > deadline:
                    raise FetchError("Reply too long")
                if piece and fields is None:
                    if len(text) + len(piece) > _LONGEST_TEXT:
                        raise FetchError("Reply too long")
                    text.extend(piece)
                elif piece and fields is not None:
                    if not picker:
                        from snail.net.fields import Picker  # after TLS has had the most room

                        picker = Picker(fields)
                    if picker.feed(piece):
                        self._result = picker.values
                        return
                yield 0 if piece else _POLL_MS
        finally:
            pieces.close()
        if fields is not None:
            raise FetchError("Reply cut off" if picker else "Reply is not JSON")
        try:
            self._result = str(text[3:] if text[:3] == b"\xef\xbb\xbf" else text, "utf-8")
        except UnicodeError:
            self._result = "".join(map(chr, text))  # as Latin-1

    def close(self) -> None:
        self._steps.close()
        switch_off()
