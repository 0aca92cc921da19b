"""Stacks a display list in a rectangle, and makes it fit."""

from __future__ import annotations

from snail.ui import moved, part
from snail.ui.blocks import Style

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.hint import Legend

FLEXIBLE = ("image", "cards", "big", "board")
"""The kinds that take the room which the others leave."""


class Layout:
    def __init__(self, width: int, height: int, lit: bool, large: bool) -> None:
        self.width = width
        self.height = height
        self.lit = lit
        """Whether ink is light on dark."""
        self.wide = 2 * width >= 3 * height
        normal = 1 if height < 96 else 3 if min(width, height) < 280 else 4
        self.styles = [Style(level) for level in range(normal + large, normal - 2, -1)]
        """The panel's own style, then those that a crowded screen steps down to."""
        self.margin = 2 if normal == 1 else 6 if normal == 3 else 10
        self.top = self.margin - 2
        self.cut = False
        """Whether something was left out of the last screen for want of room."""
        self.first = 0
        """The first item in view, when the screen scrolls."""
        self.legends: list[tuple[object, int, Legend]] = []
        self.cell = 0
        """The side of a cell in the last grid with a border."""

    def field(self) -> tuple[int, int]:
        """The room under a status line."""
        status = self.styles[0].font("small").height + 1
        return self.width - 2 * self.margin, self.height - 2 * self.top - status

    def arrange(self, items: list[Item], width: int, height: int, whole: bool = False) -> Block:
        """The height used, and the marks. Air goes first, then size; then the screen scrolls.

        The marks of an item of fixed height come as a group: one mark whose source is the style,
        and whose `what` is the item and its block's marks.

        The `whole` screen is placed within its margins; a part of one, from (0, 0).
        """
        styles = self.styles
        if items and items[0][0] == "list":  # the shell's own lists scroll, and never shrink
            items, styles = items[1:], styles[:1]
        for style in styles:
            fitted = self.stack(items, style, width, height, whole)
            if fitted:
                return fitted
        marks = part("scroll").arrange(self, items, width, height)
        return height, moved(marks, self.margin, self.top) if whole else marks

    def stack(
        self, items: list[Item], style: Style, width: int, height: int, whole: bool = False
    ) -> Block | None:
        """As `arrange`, in one style; None if the items do not fit."""
        blocks: list[Block] = []
        spare = height
        flexible = False
        for item in items:
            if item[0] in FLEXIBLE:
                flexible = True
                blocks, spare = part("flexible").share(self, items, style, width, height)
                break
        else:
            for item in items:
                blocks.append(group(item, style, width))
                spare -= blocks[-1][0]
                if spare < 0:
                    break
        if spare < 0:
            return None

        joints = len(blocks) - 1
        air = min(style.air, spare // joints) if joints > 0 else 0
        spare -= air * joints
        x = y = drop = 0
        if whole and items:
            x, y = self.margin, self.top
            # A screen with a picture or centred text stands in the middle, under its status line.
            if items[0][0] == "status":
                drop = spare >> 1 if flexible else 0
            elif flexible or items[0][1]:
                y += spare >> 1
        marks: list[Mark] = []
        for step, relative in blocks:
            marks += moved(relative, x, y)
            y += step + air + drop
            drop = 0
        return height - spare, marks


def group(item: Item, style: Style, width: int) -> Block:
    height, marks = style.block(item, width)
    return height, [(0, 0, width, height, style, (item, marks))]
