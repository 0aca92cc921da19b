"""An item's place on the screen."""

from __future__ import annotations

from snail.ui import mark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Canvas
    from snail.ui.style import Style
    from snail.ui.widget import Block, Item


class Placement:
    """It remembers what the widget was asked, so that a changed item can be laid out alone."""

    in_column = False
    """Whether it stands beside a picture or a board."""

    def __init__(self, item: Item, style: Style, width: int, room: int, block: Block) -> None:
        self.item = item
        self.style = style
        self.x = self.y = 0
        self.width = width
        self.room = room
        self.height: int = block.height
        self.marks: list[mark.Mark] = block.marks
        """They are placed from (x, y)."""
        self.alone = True
        """Whether the others stay where they are if this item changes and keeps its height."""


def move(placements: list[Placement], dx: int, dy: int) -> list[Placement]:
    for placement in placements:
        placement.x += dx
        placement.y += dy
    return placements


def paint(canvas: Canvas, placements: list[Placement]) -> None:
    top, bottom = canvas.top, canvas.bottom
    for placement in placements:
        if top - placement.height < placement.y < bottom:
            mark.paint(canvas, placement.marks, placement.x, placement.y)


def marks_of(placements: list[Placement]) -> list[mark.Mark]:
    """The marks where they stand on the screen, less any that have no width."""
    return [one for p in placements for one in mark.moved(p.marks, p.x, p.y) if one.width]
