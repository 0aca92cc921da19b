"""As much of a shell as an app needs: a screen, but no panel, pins or flash.

This is board code. The quick runs import it as the simulator would, and `--firmware` on a chip.
"""

from __future__ import annotations

import sys

import snail
from snail import context
from snail.shell import drive, memory
from snail.shell.loader import App
from snail.ui import sheet
from snail.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Stage:
    """It is its own clock, buttons and saver."""

    def __init__(
        self, width: int, height: int, lit: bool, large: bool, now: Callable[[], int]
    ) -> None:
        self.clock = self.buttons = self.saver = self
        self.now = now
        self.touched: set[str] = set()
        self.blob = ""
        self.drive = drive
        self.surface: Any = None
        """The last one that the app made."""
        self.screen = Screen(width, height, lit)
        self._large = large
        snail.compact = height < 96
        self._make_surface, snail.surface = snail.surface, self._surface
        __import__("snail.ui.hint")  # nearly every app has a hint: it counts as the shell's
        self._resident = set(sys.modules)
        self.clear()

    def _surface(self) -> Any:
        self.surface = self._make_surface()
        return self.surface

    def clear(self) -> None:
        """Forget the app. Unlike the shell, keep the firmware's modules: importing is slow."""
        self.surface = None
        self.screen.reset(self._large)
        for name in list(sys.modules):
            if name not in self._resident and not name.startswith("snail."):
                memory.unload(name)

    def admit(self, file: str) -> App:
        """The app, in front and ready to start."""
        shell: Any = self
        context.app = app = App(shell, file)
        self.touched = set()
        return app

    def start(self, app: App) -> None:
        app.start()

    def picture(self) -> list[Any]:
        """The objects that hold the firmware's pixels and caches. The panel decides their size."""
        return [self.screen, self.screen.layout, sheet.loaded, self.surface]

    def drop_picture(self) -> None:
        """Free those objects. The app cannot be shown after this."""
        for name in list(self.surface.__dict__) if self.surface else ():
            setattr(self.surface, name, None)
        self.screen.reset(self._large)

    def get(self, name: str) -> str:
        return self.blob

    def put(self, name: str, blob: str) -> None:
        self.blob = blob

    def wake(self) -> None:
        pass
