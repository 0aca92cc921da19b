"""Whatever is in front: an app, the launcher or a notice."""

from __future__ import annotations

from snail.context import Context
from snail.ui.widget import Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from snail.hardware.buttons import Buttons
    from snail.hardware.panel import Panel
    from snail.shell.memory import Memory
    from snail.shell.preferences import Preferences
    from snail.shell.saver import Saver
    from snail.ui.screen import Screen

    class ShellParts(Protocol):
        """What a session may use of the `Shell` that it runs in."""

        buttons: Buttons
        launcher: Any
        memory: Memory
        panel: Panel
        preferences: Preferences
        saver: Saver
        screen: Screen
        stack: list[Session]

        def apply_preferences(self) -> None: ...
        def push(self, session: Session) -> None: ...


class Session(Context):
    """A screen with the same hooks as an app. It draws through the app API."""

    shell: ShellParts
    file = ""
    """The app's path. The device's own screens have none."""

    def in_play(self) -> bool:
        """Whether it ticks as fast as a game does. Such a session keeps the device awake."""
        return 0 < self.period < 1000

    def start(self) -> None:
        pass

    def key(self, k: str) -> bool:
        """True keeps the session open after "back"."""
        return False

    def tick(self) -> None:
        pass

    def draw(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def release(self) -> None:
        """Let go of the app's objects. No hook of the app runs after this."""

    def add(self, widget: Widget, content: object = None) -> None:
        """Append an item that the app API has no call for."""
        if self.items is not None:
            self.items.append(Item(widget, False, content))

    def compose(self) -> list[Item]:
        """Run draw(), and return the display list that it made."""
        items = self.items = []
        self.centered = False
        self.draw()
        self.items = None
        return items
