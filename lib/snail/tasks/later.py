"""The task of `snail.after`."""

from __future__ import annotations

from micropython import const

from snail.context import Session, Task
from snail.ui import need, need_function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_POLL_MS = const(10)
_WHILE_COVERED_MS = const(1000)
_MOST_WAITING = const(64)


def after(app: Session, then: Callable[[], object], ms: float) -> None:
    need_function("after", then)
    if not 0 <= need("after", ms, (int, float), "a number of milliseconds") < 1e9:
        raise ValueError("after() needs 0 to 1,000,000,000 milliseconds, not %s" % ms)
    if app.items is not None:
        raise RuntimeError("after() does not work inside draw(). Call it in start() or key()")
    if len(app.tasks) >= _MOST_WAITING:
        raise RuntimeError("over 64 calls of after() are waiting. For a steady beat, use every()")
    app.tasks.append(Later(app, then, int(ms)))


class Later(Task):
    """Its time is the app's own, which stands still behind a dialog."""

    def __init__(self, app: Session, then: Callable[[], object], ms: int) -> None:
        self._app = app
        self._then = then
        self._due = app.played() + ms
        self._frame = app.shell.frames + 1
        app.shell.stale = True

    def turn(self, now: int, ready: bool, asleep: bool) -> int | None:
        app = self._app
        if app.shell.stack[-1] is not app:
            return _WHILE_COVERED_MS
        left = self._due - app.played()
        if left > 0:
            return left
        if not asleep and not (ready and app.shell.frames >= self._frame):
            return _POLL_MS
        app.call(self._then)
        return None
