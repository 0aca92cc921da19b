"""The widget of `snail.bar`."""

from __future__ import annotations

from collections import namedtuple

from snail.ui.mark import solid
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.style import Style

Level = namedtuple("Level", "value maximum")


class _Bar(Widget):
    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        value, maximum = item.content
        height = style.font("small").height - 1
        marks = [solid(0, 1, width, height, True), solid(1, 2, width - 2, height - 2)]
        if value > 0 and maximum > 0:  # false for NaN too
            filled = width - 4 if value >= maximum else int((width - 4) * value / maximum)
            marks.append(solid(2, 3, max(1, filled), height - 4))
        return Block(height + 2, marks)


BAR = _Bar("bar")
