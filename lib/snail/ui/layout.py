"""Stacks a display list in a rectangle, and makes it fit."""

from __future__ import annotations

from micropython import const

from snail.ui.basic import STATUS
from snail.ui.style import Geometry, Style
from snail.ui.widget import LIST, SIDE, Board, Item, Placement, move

_NARROWEST_COLUMN = const(8)  # characters


class Layout(Geometry):
    cut = False
    """Whether something was left out of the last screen for want of room."""
    first = 0
    """The first item in view, when the screen scrolls."""

    def arrange(
        self, items: list[Item], width: int, height: int, middle: bool = False
    ) -> tuple[int, list[Placement]]:
        """The height used, and the placements from (0, 0) on.

        Items that are too tall first lose their air, then step down in size, and then scroll.
        With `middle`, a screen that has a picture or centred text stands in the middle of `height`.
        """
        styles = self.styles
        if items and items[0].widget is LIST:
            items, styles = items[1:], styles[:1]
        for style in styles:
            used, placements = self._stack(items, style, width, height)
            if used <= height:
                for placement in placements:
                    self.cut |= placement.item.widget.is_cut(placement.marks)
                    # In a smaller style, any change may let the screen go back to its own.
                    placement.alone &= style is styles[0]
                if middle and items:
                    _stand_in_the_middle(items, placements, height - used)
                return used, placements
        from snail.ui.scroll import Scroller

        scroller = Scroller(self.styles, items, width, height)
        placements = scroller.arrange(self.first)
        self.first = scroller.first
        self.cut |= scroller.cut
        return height, placements

    def fill_panel(self, item: Item) -> list[Placement]:
        """Centre a lone picture on the whole panel, if the margins would cost it a size."""
        if not item.widget.bleeds:
            return []
        _, placements = _place(item, self.styles[0], self.width, self.height)
        for placement in placements:
            (mark,) = placement.marks
            placement.alone = False
            if (
                mark.width > self.width - 2 * self.margin
                or mark.height > self.height - 2 * self.top
            ):
                x, y = (self.width - mark.width) >> 1, (self.height - mark.height) >> 1
                return move(placements, x - mark.x, y)
        return []

    def _stack(
        self, items: list[Item], style: Style, width: int, height: int
    ) -> tuple[int, list[Placement]]:
        """As `arrange`, in one style. The height used is over `height` if the items do not fit."""
        too_tall: tuple[int, list[Placement]] = height + 1, []
        items, column = self._split(items)
        spare = height
        # Each item's height and placements. Those of fixed height are laid out first.
        parts: list[tuple[int, list[Placement]]] = []
        for item in items:
            parts.append((0, []) if item.widget.flexible else _place(item, style, width, height))
            spare -= parts[-1][0]
            if spare < 0:
                return too_tall

        flexible = [at for at, item in enumerate(items) if item.widget.flexible]
        shares: dict[str, int] = {}  # items of one kind get the same room, and so the same size
        for done, at in enumerate(flexible):
            item, share = items[at], spare // (len(flexible) - done)
            if column and at == len(items) - 1:
                room = share
                parts[at] = self._with_column(item, column, style, width, room)
            else:
                room = min(spare, shares.setdefault(item.widget.name, share))
                parts[at] = _place(item, style, width, room)
            if parts[at][0] > room:
                return too_tall
            spare -= parts[at][0]

        joints = len(parts) - 1
        air = min(style.air, spare // joints) if joints > 0 else 0
        placed: list[Placement] = []
        y = 0
        for step, placements in parts:
            placed += move(placements, 0, y)
            y += step + air
        return y - air, placed

    def _split(self, items: list[Item]) -> tuple[list[Item], list[Item]]:
        """The items up to a picture or a board that has a column beside it, and the column's."""
        for at, item in enumerate(items[:-1]):
            if items[at + 1].widget is SIDE or item.widget.has_column and self.wide:
                return items[: at + 1], items[at + 1 :]
        return items, []

    def _with_column(
        self, item: Item, column: list[Item], style: Style, width: int, room: int
    ) -> tuple[int, list[Placement]]:
        """A picture or a board with other items beside it, or under it if the panel is narrow."""
        column = [other for other in column if other.widget is not SIDE]
        gutter, letter = self.margin + 2, style.font("text").width
        widest = width - gutter - _NARROWEST_COLUMN * letter
        height, left = _place(Item(item.widget, False, item.content), style, widest, room)
        least = 9 if item.widget.has_column else 10  # in fifteenths of the room
        if not self.wide and (height > room or 15 * height < least * room):
            return self._stack([Item(item.widget, True, item.content)] + column, style, width, room)
        if height > room:
            return height, []
        taken = max([mark.x + mark.width for mark in left[0].marks]) + gutter
        # The column is kept narrow if the pair is to stand in the middle of the screen.
        letters = 12 if isinstance(item.widget, Board) else 16 if item.centered else width
        column_width = min(width - taken, letters * letter)
        column_height, right = self._stack(column, style, column_width, room)
        if column_height > room:
            return column_height, []
        for placement in right:
            placement.in_column = True
        x = (width - taken - column_width) >> 1
        move(left, x, (room - height) >> 1)
        return room, left + move(right, x + taken, (room - column_height) >> 1)


def _place(item: Item, style: Style, width: int, room: int) -> tuple[int, list[Placement]]:
    block = item.widget.lay_out(item, style, width, room)
    if block is None:
        return room + 1, []
    return block.height, [Placement(item, style, width, room, block)]


def _stand_in_the_middle(items: list[Item], placements: list[Placement], spare: int) -> None:
    has_flexible = any(item.widget.flexible for item in items)
    if items[0].widget is STATUS:
        if has_flexible:
            move(placements[1:], 0, spare >> 1)
    elif has_flexible or items[0].centered:
        move(placements, 0, spare >> 1)
