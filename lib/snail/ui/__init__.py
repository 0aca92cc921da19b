"""From a display list to a one-bit frame.

Layout turns items into marks, and a mark is (x, y, width, height, source, what): the picture that
`source.strips(what, width, height)` gives, at that place. Marks are painted by XOR, so painting
one again removes it, and text over a solid mark comes out inverted.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Item = tuple[Any, ...]
    Mark = tuple[int, int, int, int, Any, Any]
    Block = tuple[int, list[Mark]]
    """A height, and marks placed from the block's own top left corner."""

parts: dict[str, Any] = {}


def part(name: str) -> Any:
    """A module of this package, imported on first use: RAM pays only for what an app draws."""
    if name not in parts:
        parts[name] = __import__("snail.ui." + name, None, None, ("*",))
    return parts[name]


def moved(marks: list[Mark], dx: int, dy: int) -> list[Mark]:
    """The marks elsewhere, less any that have no width."""
    return [(x + dx, y + dy, w, h, source, what) for x, y, w, h, source, what in marks if w]
