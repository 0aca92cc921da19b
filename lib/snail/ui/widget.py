"""The protocol that every widget follows, from an item to its place on the screen.

CONTRIBUTING.md walks through adding a widget.
"""

from __future__ import annotations

from collections import namedtuple

from snail.ui import mark
from snail.ui.mark import Mark, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Area, Canvas, Frame
    from snail.ui.style import Style

Item = namedtuple("Item", "widget centered content")
"""One entry of a display list. Equal items must look the same, so `content` never changes."""

Block = namedtuple("Block", "height marks")
"""An item that has been laid out. Its marks are placed from its own top left corner."""


class Widget:
    """A kind of item. This base class takes no room, and serves for `gap()` and the like."""

    flexible = False
    """Whether it grows into the room that the other items leave, as a picture does."""
    has_column = False
    """Whether the items after it stand beside it on a wide panel."""
    bleeds = False
    """Whether it may cover the margins when it is alone on the screen. It then has one mark."""
    full_width = False
    """Whether a box must give it all the width there is."""

    def __init__(self, name: str) -> None:
        self.name = name
        """The call of the app API that adds it, for messages."""

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        """The item's block, at most `width` pixels wide.

        A flexible widget gives its largest size that is at most `room` high, or None if it has
        none. Any other ignores `room`, and always gives a block.
        """
        return Block(0, [])

    def crop(self, item: Item, style: Style, width: int, room: int) -> Block:
        """What can be shown of a flexible item when no size of it fits."""
        return Block(0, [])

    def align(self, place: Placement) -> None:
        """Called once the item's place on the screen is known. It may move it a little."""

    def is_cut(self, marks: list[Mark]) -> bool:
        """Whether these marks of the widget's leave out something that had to be shown."""
        return False


class Board(Widget, Painter):
    """A widget that the app keeps, and changes while it is on the screen: a grid or a surface."""

    flexible = True

    def update(self, frame: Frame, mark: Mark) -> list[Area]:
        """As `take_changes`, when nothing lies over it. It may draw in the frame by itself."""
        return self.take_changes(mark)

    def take_changes(self, mark: Mark) -> list[Area]:
        """The areas of its mark that look different since the last call."""
        raise NotImplementedError


class Placement:
    """An item's place on the screen.

    It remembers what the widget was asked, so that a changed item can be laid out alone.
    """

    in_column = False
    """Whether it stands beside a picture or a board."""

    def __init__(self, item: Item, style: Style, width: int, room: int, block: Block) -> None:
        self.item = item
        self.style = style
        self.x = self.y = 0
        self.width = width
        self.room = room
        self.height: int = block.height
        self.marks: list[Mark] = block.marks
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


def marks_of(placements: list[Placement]) -> list[Mark]:
    """The marks where they stand on the screen, less any that have no width."""
    return [one for p in placements for one in mark.moved(p.marks, p.x, p.y) if one.width]


GAP = Widget("gap")
SIDE = Widget("side")
BOX = Widget("box")
INVERT = Widget("invert")
LIST = Widget("list")
"""At the head of a display list, it asks for scrolling in place of smaller type."""
