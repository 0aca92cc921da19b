"""Reads a hint that is given as one string."""

from __future__ import annotations

from snail.ui.hint import SYMBOLS
from snail.ui.text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.hint import Entry


def entries_of(hint: str) -> list[Entry]:
    """In "UP/DOWN bet  OK deal", each key's name in capitals starts an entry."""
    entries: list[Entry] = [([], b"")]
    for word in encode(hint).split():
        keys = word.rstrip(b":=").split(b"/")
        if not all(key in SYMBOLS for key in keys):
            entries[-1] = entries[-1][0], (entries[-1][1] + b" " + word).strip()
        elif entries[-1][1]:
            entries.append((keys, b""))
        else:
            entries[-1][0].extend(keys)
    return entries
