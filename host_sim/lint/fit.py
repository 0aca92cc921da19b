"""Reads from a laid-out screen what had to be left out."""

from collections.abc import Iterator, Sequence
from typing import Any

_ELLIPSIS = 0x85

Misfit = tuple[int | None, str]
"""The item to blame, by its place in the display list or None for the hint; and the problem."""


def fits(screen: Any, marks: Sequence[Any]) -> bool:
    if screen.layout.cut:
        return False
    return next(_shortened(screen, marks), None) is None


def _shortened(screen: Any, marks: Sequence[Any]) -> Iterator[bytes | None]:
    """The start of each line that lost its end, and None for a hint that lost letters."""
    for mark in [*marks, *screen.box.marks] if screen.box else marks:
        what = mark[5]
        if type(what) is bytes:
            if what and what[-1] == _ELLIPSIS and mark[4].name[0].isdigit():
                yield what[:-1]
        elif what is None and getattr(mark[4], "shortened", False):
            yield None


def explain(screen: Any, marks: Sequence[Any], items: list[Any], hint: Any) -> Misfit:
    """Why a screen does not fit."""
    for start in _shortened(screen, marks):
        if start is None:
            return None, f"The hint {hint!r} loses letters. Shorten its labels"
        shown = start.decode("latin-1")
        for at, item in enumerate(items):
            for text in texts(item):
                if item[0] in ("row", "status", "big") and text.startswith(shown) and text != shown:
                    return at, f"{item[0]}() cuts {text!r} short, to {shown + '...'!r}. Shorten it"
        return len(items) - 1, f"A line is cut short, to {shown + '...'!r}. Shorten it"
    at = next((n for n in range(len(items)) if _is_cut(screen, items[: n + 1], hint)), 0)
    _is_cut(screen, items, hint)  # the screen is left as it was found
    return at, f"There is no room left for this {items[at][0]}(). Draw less, or see snail.compact"


def _is_cut(screen: Any, items: list[Any], hint: Any) -> bool:
    screen._arrange(items, hint)
    return bool(screen.layout.cut)


def texts(item: Any) -> list[str]:
    parts = item[2] if isinstance(item[2], tuple) else (item[2],)
    return [part for part in parts if isinstance(part, str)]
