"""A screen too tall for any style: it scrolls to its selected row, or ends in a mark."""

from __future__ import annotations

from snail.ui import moved, part
from snail.ui.frame import SOLID
from snail.ui.layout import FLEXIBLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

_MORE = b"\x83"  # the down arrow


def arrange(layout: Layout, items: list[Item], width: int, height: int) -> list[Mark]:
    items = [item for item in items if item[0] != "side"]
    for at, item in enumerate(items):
        if item[0] == "row" and item[2][2]:
            return _scrolled(layout, items, at, width, height)
    return _cut_short(layout, items, width, height)


def _block(layout: Layout, style: Style, item: Item, width: int, height: int) -> Block:
    if item[0] not in FLEXIBLE:
        return style.block(item, width)
    for room in height // 3, height // 2, height:
        block: Block | None = part("flexible").fit(layout, style, item, width, room)
        if block:
            return block
    layout.cut = True
    return 0, []


def _cut_short(layout: Layout, items: list[Item], width: int, height: int) -> list[Mark]:
    layout.cut = True
    style = layout.styles[-1]
    font = style.font("small")
    marks: list[Mark] = []
    y = 0
    for item in items:
        step, relative = _block(layout, style, item, width - font.width - style.pad, height)
        if y + step > height and item[0] not in ("small", "text", "title"):
            break
        marks += [mark for mark in moved(relative, 0, y) if mark[1] + mark[3] <= height]
        y += step
        if y >= height:
            break
    if height >= font.height:
        marks.append(font.mark(width - font.width, height - font.height, _MORE))
    return marks


def _scrolled(
    layout: Layout, items: list[Item], selected: int, width: int, height: int
) -> list[Mark]:
    style = layout.styles[0]
    narrow = width - 2 * style.pad

    measured: dict[int, Block] = {}

    def block(at: int) -> Block:
        if at not in measured:
            measured[at] = _block(layout, style, items[at], narrow, height)
        return measured[at]

    def tall(first: int, last: int) -> int:
        return sum([block(at)[0] for at in range(first, last)])

    # A heading stays put if it leaves most of the screen to the rows.
    head = [item[0] for item in items].index("row")
    if tall(0, head) > height * 2 // 5:
        head = 0
    room = height - tall(0, head)
    if tall(selected, selected + 1) > room:
        return _cut_short(layout, items, width, height)

    def highest(last: int) -> int:
        """The first item in view when `last` is at the foot."""
        left = room - block(last)[0]
        while last > head and block(last - 1)[0] <= left:
            last -= 1
            left -= block(last)[0]
        return last

    # Scroll no further than it takes to show the selected row, and leave no room unused.
    first = min(max(layout.first, highest(selected)), selected)
    if len(items) - first < room // 8:
        first = min(first, highest(len(items) - 1))
    layout.first = first

    marks: list[Mark] = []
    y = shown = 0
    for at in list(range(head)) + list(range(first, len(items))):
        step, relative = block(at)
        if at < head and items[at][0] in ("status", "rule"):  # these reach over the scroll bar
            relative = style.block(items[at], width)[1]
        if y + step > height:
            break
        marks += moved(relative, 0, y)
        y += step
        shown += 1
    total, shown = len(items) - head, shown - head
    if shown < total:
        thumb = min(room, max(4, room * shown // total))
        top = height - room + (room - thumb) * (first - head) // (total - shown)
        marks.append((width, top, style.pad >> 1, thumb, SOLID, False))
    return marks
