"""A message that stands in front of everything until it is dismissed."""

from __future__ import annotations

import snail
from snail.context import Session
from snail.ui.basic import SMALL, TEXT
from snail.ui.text import plain, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import ShellParts


class Notice(Session):
    _back = "close"

    def __init__(self, shell: ShellParts, heading: str, message: str) -> None:
        super().__init__(shell, shell.stack[-1].name if shell.stack else "")
        layout = shell.screen.layout
        style = layout.styles[0]
        width, height = layout.field()
        place, found, line = heading.rpartition(" line ")
        if found and len(heading) > width // style.font("small").width:
            # The line's number must not be what a narrow screen cuts off.
            heading, message = "line " + line, place + ": " + message
        self._heading = heading
        message = plain(" ".join(message.split()))
        height -= style.font("small").height + 6  # for the rule and the hint
        # Use the larger type if it shows the whole message, and otherwise pages of the smaller.
        for widget in TEXT, SMALL:
            font = style.font(widget.name)
            rows, lines = height // font.height, wrap(message, width // font.width, len(message))
            if len(lines) <= rows:
                break
        self._widget = widget
        self._pages = ["\n".join(lines[at : at + rows]) for at in range(0, len(lines) or 1, rows)]
        self._page = 0

    def key(self, k: str) -> bool:
        if k == "down":
            self._page = min(self._page + 1, len(self._pages) - 1)
        elif k == "up":
            self._page = max(self._page - 1, 0)
        return False

    def draw(self) -> None:
        snail.status(self._heading)
        snail.rule()
        self.add(self._widget, self._pages[self._page])
        if self._page + 1 < len(self._pages):
            snail.hint(down="more", back=self._back)
        else:
            snail.hint(back=self._back)


class WaitingSave(Notice):
    """It holds up a reload. A tap of BACK, which closes any other notice, must not lose a save."""

    _back = "hold to drop"

    def __init__(self, shell: ShellParts) -> None:
        super().__init__(shell, "A save is waiting", "Eject the drive on the PC to keep it.")

    def key(self, k: str) -> bool:
        super().key(k)
        return True


def show(shell: ShellParts, heading: str, message: str) -> None:
    shell.push(Notice(shell, heading, message[:600]))
