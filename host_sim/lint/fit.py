"""Lays screens out without painting them, and reads from one what had to be left out."""

import functools
from collections.abc import Iterator
from typing import Any

from host_sim.lint.trial import Look

_ELLIPSIS = 0x85

Misfit = tuple[int | None, str]
"""The item to blame, by its place in the display list or None for the hint; and the problem."""


def blind_copy(screen: Any, look: Look) -> Any:
    """A new screen of the firmware's that places marks and paints none."""
    copy = type(screen)(look.width, look.height, look.lit)
    copy.reset(look.large)
    copy.draw = copy._arrange
    for style in copy.layout.styles:
        style.block = functools.cache(style.block)
    return copy


def fits(screen: Any) -> bool:
    return not screen.layout.cut and not any(True for _ in _shortened(screen))


def _shortened(screen: Any) -> Iterator[bytes | None]:
    """The start of each line that lost its end, and None for a hint that lost letters."""
    for mark in [*screen.marks, *screen.box.marks] if screen.box else screen.marks:
        what = mark[5]
        if type(what) is bytes:
            if what and what[-1] == _ELLIPSIS and mark[4].name[0].isdigit():
                yield what[:-1]
        elif what is None and getattr(mark[4], "shortened", False):
            yield None


def explain(screen: Any, look: Look, items: list[Any], hint: Any) -> Misfit:
    """Why a screen does not fit."""
    for start in _shortened(screen):
        if start is None:
            return None, f"The hint {hint!r} loses letters. Shorten its labels"
        shown = start.decode("latin-1")
        for at, item in enumerate(items):
            for text in texts(item):
                if item[0] in ("row", "status", "big") and text.startswith(shown) and text != shown:
                    return at, f"{item[0]}() cuts {text!r} short, to {shown + '...'!r}. Shorten it"
        return len(items) - 1, f"A line is cut short, to {shown + '...'!r}. Shorten it"
    trial = blind_copy(screen, look)
    for at in range(len(items)):
        trial.draw(items[: at + 1], hint)
        if trial.layout.cut:
            break
    return at, f"There is no room left for this {items[at][0]}(). Draw less, or see snail.compact"


def texts(item: Any) -> list[str]:
    parts = item[2] if isinstance(item[2], tuple) else (item[2],)
    return [part for part in parts if isinstance(part, str)]
