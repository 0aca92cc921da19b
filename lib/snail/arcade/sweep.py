"""Finds where a moving box first meets a still one."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.arcade.bodies import Box

Contact = namedtuple("Contact", "share x y way_x way_y")
"""How much of the move is made, from 0 to 1; the place then; and the way in, such as 0 and 1."""


class BoxTest:
    """In both methods, (x, y) is the corner of `a` as seen from the corner of `b`."""

    def overlaps(self, a: Box, b: Box, x: int, y: int) -> bool:
        return -a.width < x < b.width and -a.height < y < b.height

    def sweep(self, a: Box, b: Box, x: int, y: int, dx: int, dy: int) -> Contact | None:
        """Boxes that only slide along each other, or that part, make no contact."""
        enter_x, leave_x = _span(x, dx, -a.width, b.width)
        enter_y, leave_y = _span(y, dy, -a.height, b.height)
        enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
        if enter >= leave or enter >= 1 or leave <= 0:
            return None
        if enter < 0:  # they overlap already, and the way in is the shallowest
            _, way_x, way_y = min(
                (y + a.height, 0, 1),
                (b.height - y, 0, -1),
                (x + a.width, 1, 0),
                (b.width - x, -1, 0),
            )
            return Contact(0, x, y, way_x, way_y)
        if enter_x > enter_y:
            x, way = (-a.width, 1) if dx > 0 else (b.width, -1)
            return Contact(enter, x, y + int(dy * enter), way, 0)
        y, way = (-a.height, 1) if dy > 0 else (b.height, -1)
        return Contact(enter, x + int(dx * enter), y, 0, way)


BOXES = BoxTest()


def _span(at: int, move: int, low: int, high: int) -> tuple[float, float]:
    """When a point on one axis comes between `low` and `high`, and when it leaves."""
    if move > 0:
        return (low - at) / move, (high - at) / move
    if move < 0:
        return (high - at) / move, (low - at) / move
    return (-1, 2) if low < at < high else (2, -1)
