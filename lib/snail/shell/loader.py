"""Loads an app's file, and runs its hooks."""

from __future__ import annotations

import os

from snail.shell import catalog, load, memory
from snail.shell.launcher import SETTINGS
from snail.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.shell.state import Shell

LARGEST = 24_576
"""Bytes of source. A larger file may not leave the board room to compile it."""


class AppError(Exception):
    """The file is not an app that can run. The message names the cause and the fix."""


class App(Session):
    def __init__(self, shell: Shell, file: str) -> None:
        super().__init__(shell, catalog.stem(file))
        self.file = "apps/" + file
        self.globals: dict[str, Any] = {"__name__": self.name}
        self.running = "start"
        """The hook that has been called and has not returned, if any."""

    def start(self) -> None:
        code = self._compile()
        memory.settle()
        exec(code, self.globals)
        if not callable(self.globals.get("draw")):
            raise AppError("It has no draw(). Add one, or copy the whole file again")
        memory.settle()
        self.call("start")
        memory.settle()

    def _compile(self) -> Any:
        memory.settle()
        source = read_source(self.file)
        code = compile(source, self.file, "exec")
        if b".cards(" in source:
            self.will_need += ["snail.ui.lines", "snail.ui.cards"]
        if b".box(" in source:
            self.will_need.append("snail.ui.box")
        return code

    def call(self, hook: str, *arguments: Any) -> Any:
        function = self.globals.get(hook)
        self.running = hook
        result = None if function is None else function(*arguments)
        self.running = ""
        return result

    def key(self, k: str) -> bool:
        return self.call("key", k) is True

    def tick(self) -> None:
        self.call("tick")

    def draw(self) -> None:
        self.call("draw")

    def stop(self) -> None:
        # An app that was cut off inside a hook may be half way through changing its state.
        if not self.running:
            self.call("stop")

    def release(self) -> None:
        self.globals.clear()
        self.items = None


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
    if source[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in source[:4].rstrip(b"\0"):
        raise AppError("It is in UTF-16. Save it as UTF-8")
    if not source or source[-1] in (0, 255):
        raise AppError("It is empty or half copied. Copy it again")
    try:
        source.decode()
    except UnicodeError:
        raise AppError("It is not in UTF-8. Save it as UTF-8")
    return source


def launch(shell: Shell) -> None:
    """Open the app that the launcher wants. The panel must have finished with the last frame."""
    launcher = shell.launcher
    wanted, launcher.wanted = launcher.wanted, ""
    at = launcher.find(wanted)
    if at < 0:
        problem = "SNAIL_START in settings.toml names %s, which is not in apps/." % wanted
        load("notice").show(shell, "No such app", problem)
        return
    launcher.selected = at
    # The launcher's picture lies in pieces all over the heap, and a file needs room in one piece.
    shell.screen.shown.clear()
    shell.screen.reset(bool(shell.preferences["large"]))
    file = launcher.entries[at][2]
    shell.saver.told = ""
    if file == SETTINGS:
        shell.push(load("settings").Settings(shell))
        return
    # On flash first: if the watchdog resets the board, this names the app that hung.
    shell.preferences.note_opened(file)
    shell.saver.flush(shell.clock.now(), True)
    shell.guard.arm()
    shell.push(App(shell, file))
