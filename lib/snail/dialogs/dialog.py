"""What all dialogs have in common."""

from __future__ import annotations

from snail.context import Session
from snail.ui.widget import BOX, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

QUIET_MS = 700
"""When a dialog interrupts play, no button counts until all have been left alone for this long."""


class Dialog(Session):
    """While one is open it gets the keys, and the app's ticks wait."""

    def __init__(self, app: Session) -> None:
        super().__init__(app.shell, app.name)
        self.app = app
        self.clean = app.clean

    def stop(self) -> None:
        """What the app does next may need the RAM that this dialog's picture takes."""
        self.make_room()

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
