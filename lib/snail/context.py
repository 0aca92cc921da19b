"""What the app API and the shell share about the app that is open."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.ui.widget import Item


class Context:
    """A new one is made for each app, so no app leaves anything behind for the next."""

    def __init__(self, shell: Any, name: str) -> None:
        self.shell = shell
        self.name = name
        """The key of the app's blob."""
        self.opened: int = shell.clock.now()
        self.items: list[Item] | None = None
        """The display list while draw() runs."""
        self.centered = False
        self.hint: str | dict[str, str] = ""
        self.clean = False
        self.period = 0
        self.due = 0
        """When the next tick is, on the shell's clock."""


app: Context
