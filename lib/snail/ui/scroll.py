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
        return layout.block(item, style, width)
    source = item[2] if item[0] == "board" else part(item[0])
    for room in height // 3, height // 2, height:
        block: Block | None = source.fit(layout, style, item, width, room)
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
        marks += [mark for mark in moved(relative, 0, y) if mark[2] and mark[1] + mark[3] <= height]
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

    def tall(first: int, last: int) -> int:
        return sum(_block(layout, style, item, narrow, height)[0] for item in items[first:last])

    # A heading stays put if it leaves most of the screen to the rows.
    head = [item[0] for item in items].index("row")
    if tall(0, head) > height * 2 // 5:
        head = 0
    room = height - tall(0, head)
    if tall(selected, selected + 1) > room:
        return _cut_short(layout, items, width, height)

    # Scroll no further than it takes to show the selected row, or to fill the room.
    first = max(head, min(layout.first, selected))
    for last, limit in (selected, first), (len(items) - 1, head):
        top = last
        left = room - tall(last, last + 1)
        while top > limit and tall(top - 1, top) <= left:
            top -= 1
            left -= tall(top, top + 1)
        first = top if limit == first and last == selected else min(first, top)
    layout.first = first

    marks: list[Mark] = []
    y = shown = 0
    for item in items[:head] + items[first:]:
        step, relative = _block(layout, style, item, width if shown < head else narrow, height)
        if y + step > height:
            break
        marks += [mark for mark in moved(relative, 0, y) if mark[2]]
        y += step
        shown += 1
    total, shown = len(items) - head, shown - head
    if shown < total:
        thumb = min(room, max(4, room * shown // total))
        top = height - room + (room - thumb) * (first - head) // (total - shown)
        marks.append((width, top, style.pad >> 1, thumb, SOLID, False))
    return marks
