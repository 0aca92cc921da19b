"""Lays screens out without painting them, and reads from one what had to be left out."""

from collections.abc import Iterator
from typing import Any

from host_sim.lint.scenario import Look
from snail.ui.text import ELLIPSIS

Misfit = tuple[int | None, str]
"""The item to blame, by its place in the display list or None for the hint; and the problem."""


def blind_copy(screen: Any, look: Look) -> Any:
    """A new screen of the firmware's that places marks and paints none."""
    copy = type(screen)(look.width, look.height, look.lit)
    copy.reset(look.large)
    copy.draw = copy.arrange
    return copy


def fits(screen: Any) -> bool:
    return not screen.layout.cut and not any(True for _ in _shortened(screen))


def _shortened(screen: Any) -> Iterator[str | None]:
    """The start of each line that lost its end, and None for a hint that lost letters."""
    for mark in [*screen.marks, *screen.box.marks] if screen.box else screen.marks:
        if isinstance(mark.content, str) and mark.content.endswith(ELLIPSIS):
            yield mark.content.removesuffix(ELLIPSIS)
        elif getattr(mark.painter, "shortened", False):
            yield None


def explain(screen: Any, look: Look, items: list[Any], hint: Any) -> Misfit:
    """Why a screen does not fit."""
    for shown in _shortened(screen):
        if shown is None:
            return None, f"The hint {hint!r} loses letters. Shorten its labels"
        for at, item in enumerate(items):
            call = item.widget.name
            for text in texts(item):
                if call in ("row", "status", "big") and text.startswith(shown) and text != shown:
                    return at, f"{call}() cuts {text!r} short, to {shown + '...'!r}. Shorten it"
        return len(items) - 1, f"A line is cut short, to {shown + '...'!r}. Shorten it"
    shorter = blind_copy(screen, look)
    for at in range(len(items)):
        shorter.draw(items[: at + 1], hint)
        if shorter.layout.cut:
            break
    call = items[at].widget.name
    return at, f"There is no room left for this {call}(). Draw less, or see snail.compact"


def texts(item: Any) -> list[str]:
    parts = item.content if isinstance(item.content, tuple) else (item.content,)
    return [part for part in parts if isinstance(part, str)]
