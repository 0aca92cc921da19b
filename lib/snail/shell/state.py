"""The shell's parts, and the stack of sessions that shares them."""

from __future__ import annotations

import snail
from snail import context
from snail import shell as package
from snail.hardware.clock import Clock
from snail.shell import drive
from snail.shell.launcher import Launcher
from snail.shell.preferences import Preferences
from snail.shell.saver import Saver
from snail.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.buttons import Buttons
    from snail.hardware.guard import Guard
    from snail.hardware.panel import Panel
    from snail.shell.session import Session


class Shell:
    buttons: Buttons
    guard: Guard

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.drive = drive
        self.clock = Clock()
        self.saver = Saver()
        self.preferences = Preferences(self.saver)
        self.screen = Screen(panel.width, panel.height, panel.lit)
        snail.compact = panel.height < 96
        self.launcher = Launcher(self)
        self.stack: list[Session] = []
        """The launcher, then the open app if any, then a notice if any."""
        self.awake_since = 0
        self.apply_preferences()

    def apply_preferences(self) -> None:
        self.panel.turn(bool(self.preferences["turned"]))
        self.panel.dim(self.preferences["contrast"])
        self.screen.reset(bool(self.preferences["large"]))

    def tell(self, event: str, detail: str = "") -> None:
        if package.observer:
            package.observer(self, event, detail)

    def push(self, session: Session) -> None:
        """Bring a session to the front."""
        self.stack.append(session)
        self.switch()
        session.start()

    def switch(self) -> None:
        context.app = session = self.stack[-1]
        self.shown = False
        """Whether the session in front has had a picture sent yet."""
        self.stale = True
        """Whether something has happened that the panel does not show yet."""
        self.tell("open", session.name)

    def wake(self) -> None:
        self.awake_since = self.clock.now()

    def show(self) -> None:
        """Send what has been drawn."""
        session = self.stack[-1]
        spans = self.screen.changes()
        if spans:
            self.panel.show(self.screen.shown, spans, session.clean, session.in_play())
        self.stale = False
        self.shown = True
        self.tell("frame")
