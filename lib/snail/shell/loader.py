"""Loads an app's file, and runs its hooks."""

from __future__ import annotations

import os
import sys
import zlib

from snail.context import Session
from snail.shell import catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.context import ShellParts

LARGEST = 24_576
"""Bytes of source. A larger file may not leave the board room to compile it."""

# Nothing tells an app's `raise KeyboardInterrupt` from Ctrl-C, which must end the firmware. So in
# an app that name means this class, which is an error like any other.
_AppInterrupt = type("KeyboardInterrupt", (BaseException,), {})


class AppError(Exception):
    """The file is not an app that can run. The message names the cause and the fix."""


class App(Session):
    def __init__(self, shell: ShellParts, file: str) -> None:
        super().__init__(shell, catalog.stem(file))
        self.file = "apps/" + file
        self.globals: dict[str, Any] = {"__name__": self.name, "KeyboardInterrupt": _AppInterrupt}
        self.running = "start"

    def start(self) -> None:
        has_folder = bool(self.shell.drive.names("apps/" + self.name))
        try:
            code = compile(read_source(self.file), self.file, "exec")
        except MemoryError:
            if has_folder or "." in self.name or self.name in sys.modules:
                raise  # an import by this name would find something else
            if os.stat("/" + self.file)[6] < LARGEST // 2:
                raise  # its source was not what filled the heap
            code = None
        self.shell.memory.before_app()
        if has_folder:
            self.shell.memory.look_in("/apps/" + self.name)
        if code:
            exec(code, self.globals)
        else:
            self.globals = _imported(self.name)
        if not callable(self.globals.get("draw")):
            raise AppError("It has no draw(). Add one, or copy the whole file again")
        self._call("start")
        self.running = ""

    def key(self, k: str) -> bool:
        if not self.shell.buttons.repeated:
            self.taps.add(k)
        if self._call("key", k) is True or self.shell.stack[-1] is not self:
            return True
        if k == "back" and self.on_back:
            self.on_back()
            return True
        return False

    def tick(self) -> None:
        self._call("tick")

    def draw(self) -> None:
        self._call("draw")

    def stop(self) -> None:
        # An app that was cut off inside a hook may be half way through changing its state.
        if not self.running:
            self._call("stop")

    def release(self) -> None:
        for value in self.globals.values():
            if type(value).__name__ == "DigitalInOut":
                value.deinit()  # so that nothing stays switched on while an error is shown
        self.globals.clear()
        while self.tasks:
            self.tasks.pop().close()
        self.items = None

    def _call(self, hook: str, key: str = "") -> object:
        function = self.globals.get(hook)
        if function is None:
            return None
        self.running = hook
        result = function(key) if key else function()
        self.running = ""
        return result


def _imported(name: str) -> dict[str, Any]:
    """Run an app as a module. Unlike `compile`, an import does not hold its source in RAM."""
    sys.path.insert(0, "apps")
    try:
        return __import__(name).__dict__
    finally:
        sys.path.remove("apps")


def read_source(file: str) -> bytes:
    if file.lower().endswith(".txt"):
        raise AppError("Its name ends in .txt. Rename it to end in .py")
    try:
        size = os.stat("/" + file)[6]
    except OSError:
        raise AppError("It is no longer on the drive. Copy it again")
    if size > LARGEST:
        raise AppError("It has %d bytes; the limit is 24,576. Shorten it" % size)
    with open("/" + file, "rb") as opened:
        if opened.read(3) != catalog.BOM:
            opened.seek(0)
        source = opened.read(size)
    at = source.find(catalog.DEFLATED)
    if at >= 0:
        try:
            source = bytes(zlib.decompress(source[at + len(catalog.DEFLATED) :], -12))
        except Exception:  # each kind of Python has its own error for this
            source = b""
        size = len(source)
    if source[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in source[:4].rstrip(b"\0"):
        raise AppError("It is in UTF-16. Save it as UTF-8")
    if not source or source[-1] in (0, 255):
        raise AppError("It is empty or half copied. Copy it again")
    try:
        # In pieces, since the heap may have no room for a second copy of the whole.
        start = 0
        while start < size:
            end = source.find(b"\n", start + 1024) + 1 or size
            source[start:end].decode()
            start = end
    except UnicodeError:
        raise AppError("It is not in UTF-8. Save it as UTF-8")
    return source
