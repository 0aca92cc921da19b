"""The protocol that every widget follows. CONTRIBUTING.md walks through adding one."""

from __future__ import annotations

from collections import namedtuple

from snail.ui.mark import Mark, Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Area
    from snail.ui.frame import Frame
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


GAP = Widget("gap")
SIDE = Widget("side")
BOX = Widget("box")
INVERT = Widget("invert")
LIST = Widget("list")
"""At the head of a display list, it asks for scrolling in place of smaller type."""
