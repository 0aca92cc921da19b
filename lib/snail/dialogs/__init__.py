"""What all dialogs have in common."""

from __future__ import annotations

from micropython import const

from snail.context import Session
from snail.ui.widget import BOX, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

QUIET_MS = 700
"""When a dialog interrupts play, no button counts until all have been left alone for this long."""
_ROOM_TO_DRAW = const(24_000)  # bytes


class Dialog(Session):
    """While one is open it gets the keys, and the app's ticks wait."""

    def __init__(self, app: Session) -> None:
        super().__init__(app.shell, app.name)
        self.app = app
        self.clean = app.clean

    def start(self) -> None:
        self.free_picture()

    def stop(self) -> None:
        self.free_picture()

    def free_picture(self) -> None:
        """What comes next may need the RAM that the last picture takes."""
        self.shell.screen.forget()
        if self.shell.memory.is_short(_ROOM_TO_DRAW):
            self.shell.memory.make_room()

    def finish(self, then: Callable[..., object] | None, *answer: object) -> None:
        """Close, and give the app its answer."""
        self.shell.close()
        if then:
            self.app.call(then, *answer)

    def add_centered(self, widget: Widget, content: object = None) -> None:
        self.centered = True
        self.add(widget, content)
        self.centered = False

    def add_apps_screen(self) -> None:
        """Add what the app draws, less any box of its own."""
        items: list[Item] = self.app.compose()
        widgets = [item.widget for item in items]
        self.items = items[: widgets.index(BOX)] if BOX in widgets else items
