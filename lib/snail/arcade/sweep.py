"""Finds where a moving box first meets a still one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.arcade.sprites import Sprite

    Contact = tuple[float, int, int, int, int]
    """How much of the move is made, from 0 to 1; the place then; and the way in, such as 0, 1."""


def overlaps(a: Sprite, b: Sprite, x: int, y: int) -> bool:
    """Here and in `sweep`, (x, y) is the corner of `a` as seen from the corner of `b`."""
    return -a.width < x < b.width and -a.height < y < b.height


def _span(at: int, move: int, low: int, high: int) -> tuple[float, float]:
    """When a point on one axis comes between `low` and `high`, and when it leaves."""
    if move > 0:
        return (low - at) / move, (high - at) / move
    if move < 0:
        return (high - at) / move, (low - at) / move
    return (-1, 2) if low < at < high else (2, -1)


def sweep(a: Sprite, b: Sprite, x: int, y: int, dx: int, dy: int) -> Contact | None:
    """Boxes that only slide along each other, or part, make no contact."""
    enter_x, leave_x = _span(x, dx, -a.width, b.width)
    enter_y, leave_y = _span(y, dy, -a.height, b.height)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    if enter >= leave or enter >= 1 or leave <= 0:
        return None
    if enter < 0:  # they overlap already, and the way in is the shallowest
        ways = (
            (y + a.height, 0, 1),
            (b.height - y, 0, -1),
            (x + a.width, 1, 0),
            (b.width - x, -1, 0),
        )
        _, way_x, way_y = min(ways)
        return 0, x, y, way_x, way_y
    if enter_x > enter_y:
        return enter, -a.width if dx > 0 else b.width, y + int(dy * enter), 1 if dx > 0 else -1, 0
    return enter, x + int(dx * enter), -a.height if dy > 0 else b.height, 0, 1 if dy > 0 else -1
