"""Lays out items that are too tall in any style."""

from __future__ import annotations

from snail.ui.basic import ROW, RULE, SMALL, STATUS, TEXT, TITLE
from snail.ui.mark import Mark, solid
from snail.ui.widget import GAP, SIDE, Block, Item, Placement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.style import Style


class Scroller:
    """It scrolls to the selected row. With no such row, it shows what fits and then a ▼."""

    def __init__(self, styles: list[Style], items: list[Item], width: int, height: int) -> None:
        self._styles = styles
        self._items = [item for item in items if item.widget is not SIDE]
        self._width = width
        self._height = height
        self._measured: dict[int, Placement] = {}
        self.cut = False
        self.first = 0
        """The first item in view, under the heading."""

    def arrange(self, first: int) -> list[Placement]:
        """Scroll as little as possible from the view that starts with item `first`."""
        self.first = first
        for at, item in enumerate(self._items):
            if item.widget is ROW and item.content.selected:
                return self._scrolled(at)
        return self._cut_short()

    def _place(self, item: Item, style: Style, width: int) -> Placement:
        for room in self._height // 3, self._height // 2, self._height:
            block = item.widget.lay_out(item, style, width, room)
            if block:
                break
        self.cut |= not block or item.widget.is_cut(block.marks)
        block = block or item.widget.crop(item, style, width, self._height // 2)
        placement = Placement(item, style, width, room, block)
        placement.alone = False
        return placement

    def _extra(self, mark: Mark) -> Placement:
        """A placement for a mark that belongs to no item."""
        block = Block(self._height, [mark])
        return Placement(Item(GAP, False, None), self._styles[0], self._width, 0, block)

    def _cut_short(self) -> list[Placement]:
        self.cut = True
        style, height = self._styles[-1], self._height
        font = style.font("small")
        placements = []
        y = 0
        for item in self._items:
            placement = self._place(item, style, self._width - font.width - style.pad)
            if y >= height or y + placement.height > height and item.widget not in _PARAGRAPHS:
                break
            placement.y = y
            placement.marks = [m for m in placement.marks if y + m.y + m.height <= height]
            placements.append(placement)
            y += placement.height
        if height >= font.height:
            more = font.mark(self._width - font.width, height - font.height, "▼")
            placements.append(self._extra(more))
        return placements

    def _measure(self, at: int) -> Placement:
        """Items are laid out only as they are needed, since a list may be long."""
        if at not in self._measured:
            style = self._styles[0]
            self._measured[at] = self._place(self._items[at], style, self._width - 2 * style.pad)
        return self._measured[at]

    def _top_of_view(self, last: int, heading: int, room: int) -> int:
        """The first item in view when item `last` is at the foot."""
        room -= self._measure(last).height
        while last > heading and self._measure(last - 1).height <= room:
            last -= 1
            room -= self._measure(last).height
        return last

    def _scrolled(self, selected: int) -> list[Placement]:
        items, style, height = self._items, self._styles[0], self._height
        # The items above the first row stay put, if they leave most of the screen to the rows.
        heading = [item.widget for item in items].index(ROW)
        room = height - sum([self._measure(at).height for at in range(heading)])
        if height - room > height * 2 // 5:
            heading, room = 0, height
        if self._measure(selected).height > room:
            return self._cut_short()

        first = min(max(self.first, self._top_of_view(selected, heading, room)), selected)
        if len(items) - first < room // 8:  # near the end, leave no room unused
            first = min(first, self._top_of_view(len(items) - 1, heading, room))
        self.first = first

        placements = []
        y = 0
        for at in list(range(heading)) + list(range(first, len(items))):
            placement = self._measure(at)
            if at < heading and items[at].widget in (
                STATUS,
                RULE,
            ):  # these pass over the scroll bar
                placement = self._place(items[at], style, self._width)
            if y + placement.height > height:
                break
            placement.y = y
            placements.append(placement)
            y += placement.height
        total, shown = len(items) - heading, len(placements) - heading
        if shown < total:
            thumb = min(room, max(4, room * shown // total))
            top = height - room + (room - thumb) * (first - heading) // (total - shown)
            placements.append(self._extra(solid(self._width, top, style.pad >> 1, thumb)))
        return placements


_PARAGRAPHS = TITLE, TEXT, SMALL
