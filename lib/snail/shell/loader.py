"""An open app, and the calls to its hooks."""

from __future__ import annotations

from snail.context import Session
from snail.shell.drive import stem
from snail.shell.memory import AppInterrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.context import ShellParts


class App(Session):
    def __init__(self, shell: ShellParts, file: str) -> None:
        super().__init__(shell, stem(file))
        self.file = "apps/" + file
        self.globals: dict[str, Any] = {"__name__": self.name, "KeyboardInterrupt": AppInterrupt}
        self.running = "start"

    def start(self) -> None:
        from snail.shell import source  # not kept in RAM

        self.globals = source.run(self, self.globals)
        del source
        self.shell.memory.unload_brief()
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
