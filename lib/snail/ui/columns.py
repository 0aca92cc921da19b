"""A picture or a board with a column of other items beside it."""

from __future__ import annotations

from snail.ui import flexible, moved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

_NARROWEST = 8  # characters


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    (kind, centered, what), rest = item[2]
    rest = [other for other in rest if other[0] != "side"]
    gutter = layout.margin + 2
    glyph = style.font("text").width
    most = width - gutter - _NARROWEST * glyph
    left = flexible.fit(layout, style, (kind, False, what), most, room)
    if not layout.wide and (left is None or 3 * left[0] < 2 * room):
        return layout.stack([(kind, True, what)] + rest, style, width, room)
    if left is None:
        return None
    used = _width(left[1]) + gutter
    # The column is kept narrow if the pair is to stand in the middle of the screen.
    column = min(width - used, 12 * glyph if kind == "board" else 16 * glyph if centered else width)
    right = layout.stack(rest, style, column, room)
    if right is None:
        return None
    x = (width - used - column) >> 1
    marks = moved(left[1], x, (room - left[0]) >> 1)
    return room, marks + moved(right[1], x + used, (room - right[0]) >> 1)


def _width(marks: list[Mark]) -> int:
    return max(mark[0] + mark[2] for mark in marks)
