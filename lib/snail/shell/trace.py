"""The screen as text, for tools; and the observer that SNAIL_TRACE = 1 installs."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell
    from snail.ui import Mark
    from snail.ui.screen import Screen

_SYMBOLS = "\u25a1\u25c0\u25b2\u25b6\u25bc\u25a1\u2026"


def lines(screen: Screen) -> list[str]:
    """The text of the frame. What stands side by side on one line is joined by two spaces."""
    return of_marks(screen.marks) + (of_marks(screen.box.marks) if screen.box else [])


def of_marks(marks: list[Mark], space: str = "  ") -> list[str]:
    found: list[str] = []
    level = -1
    for _, y, _, height, source, what in marks:
        words = ""
        if hasattr(source, "words"):
            words = source.words(what)
        elif hasattr(source, "marks"):
            words = "".join(of_marks(source.marks, " "))
        elif hasattr(source, "tables") and source.name[0].isdigit():
            words = "".join([_SYMBOLS[c - 127] if 127 <= c < 134 else chr(c) for c in what])
        elif what is True and y < level < y + height:  # the bar behind a selected row
            found[-1] = "> " + found[-1]
        if words and y == level:
            found[-1] += space + words
        elif words:
            found.append(words)
            level = y
    return found


def to_console(shell: Shell, event: str, detail: str) -> None:
    """Print `snail> ["event", detail]` for all but ticks. A frame's detail is its lines."""
    if event != "tick":
        print("snail>", json.dumps([event, lines(shell.screen) if event == "frame" else detail]))
