"""A message that stands in front of everything until it is dismissed."""

from __future__ import annotations

import snail
from snail.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell


class Notice(Session):
    def __init__(self, shell: Shell, heading: str, message: str) -> None:
        super().__init__(shell, shell.stack[-1].name if shell.stack else "")
        place, found, line = heading.rpartition(" line ")
        layout = shell.screen.layout
        if found and len(heading) > layout.field()[0] // layout.styles[0].font("small").width:
            # The line's number must not be what a narrow screen cuts off.
            heading, message = "line " + line, place + ": " + message
        self._heading = heading
        self._words = message.split()
        self._pages = [0]
        """The first word of each page so far."""
        self._next = 0

    def key(self, k: str) -> bool:
        if k == "down" and self._next < len(self._words):
            self._pages.append(self._next)
        elif k == "up" and len(self._pages) > 1:
            self._pages.pop()
        return False

    def draw(self) -> None:
        layout = self.shell.screen.layout
        small = layout.styles[0].font("small")
        width, height = layout.field()
        height -= small.height + 6
        # The largest type that shows the whole message; failing that, pages of the smallest.
        for face in "text", "small":
            font = layout.styles[0].font(face)
            lines = self._fill(width // font.width, height // font.height)
            if self._next == len(self._words) and len(self._pages) == 1:
                break
        snail.status(self._heading)
        snail.rule()
        getattr(snail, face)("\n".join(lines))
        if self._next < len(self._words):
            snail.hint(down="more", back="close")
        else:
            snail.hint(back="close")

    def _fill(self, columns: int, rows: int) -> list[str]:
        """As many words as fit from the page's first on. A word too long for a line is split."""
        words, lines = self._words, [""]
        at = self._pages[-1]
        while at < len(words):
            if len(words[at]) > columns:
                words[at : at + 1] = words[at][:columns], words[at][columns:]
            longer = (lines[-1] + " " + words[at]).lstrip()
            if len(longer) <= columns:
                lines[-1] = longer
                at += 1
            elif len(lines) < rows:
                lines.append("")
            else:
                break
        self._next = at
        return lines


def show(shell: Shell, heading: str, message: str) -> None:
    shell.push(Notice(shell, heading, message[:600]))
