"""The screen as text, for tools; and the observer that SNAIL_TRACE = 1 installs."""

from __future__ import annotations

import json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell
    from snail.ui.mark import Mark
    from snail.ui.screen import Screen


def lines(screen: Screen) -> list[str]:
    """The text of the frame. What stands side by side on one line is joined by two spaces."""
    return _of_marks(screen.marks) + (_of_marks(screen.box.marks) if screen.box else [])


def _of_marks(marks: list[Mark]) -> list[str]:
    found: list[str] = []
    last_y = -1
    for mark in marks:
        words = mark.painter.words(mark)
        if mark.painter.highlights and mark.y < last_y < mark.y + mark.height:
            found[-1] = "> " + found[-1]
        elif words and mark.y == last_y:
            found[-1] += "  " + words
        elif words:
            found.append(words)
            last_y = mark.y
    return found


def to_console(shell: Shell, event: str, detail: str) -> None:
    """Print `snail> ["event", detail]` for all but ticks. A frame's detail is its lines."""
    if event != "tick":
        shown = lines(shell.screen) if event == "frame" else detail
        print("snail>", end=" ")
        json.dump([event, shown], sys.stdout)  # a whole page in one string may not fit in RAM
        print()
