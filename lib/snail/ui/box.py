"""The box that `snail.box` lays over the screen."""

from __future__ import annotations

from snail.ui.basic import ROW, RULE
from snail.ui.canvas import ERASE, Area, Canvas
from snail.ui.hint import legend
from snail.ui.mark import ROUNDED, SOLID, Mark, solid
from snail.ui.mark import paint as paint_marks
from snail.ui.sheet import Font
from snail.ui.widget import BOX, Item, Placement, marks_of, move, paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.layout import Layout


class Box:
    def __init__(self, layout: Layout, items: list[Item], hint: str | dict[str, str]) -> None:
        if any(item.widget is BOX or item.widget.name == "board" for item in items):
            raise ValueError("a box() cannot hold a board or another box")
        style = layout.styles[0]
        line = style.pad >> 1
        # From the outside in, there is a blank halo, the border, and then padding.
        inset_x, inset_y = 2 * line + layout.margin + 2, 2 * line + layout.top + 2
        width = layout.width - 2 * inset_x
        keys = legend(hint, layout.styles, width) if hint else None
        foot = keys.height + 2 * line + 1 if keys else 0
        room = layout.height - 2 * inset_y - foot

        height, placements = layout.arrange(items, width, room)
        if not any(map(_needs_full_width, items)):
            needs = [m.width for m in marks_of(placements) if m.painter not in (SOLID, ROUNDED)]
            width = max(needs + [keys.width if keys else 0, width // 3])
            height, placements = layout.arrange(items, width, room)
        height += foot
        if keys:
            placements.append(keys.placement(style, 0, height - keys.height, width))

        x, y = (layout.width - width) >> 1, (layout.height - height) >> 1
        self.placements = move(placements, x, y)
        self.area = Area(x - inset_x, y - inset_y, x + width + inset_x, y + height + inset_y)
        across, down = width + 2 * inset_x, height + 2 * inset_y
        self._border = [
            solid(line, line, across - 2 * line, down - 2 * line, True),
            solid(2 * line, 2 * line, across - 4 * line, down - 4 * line),
        ]

    @property
    def marks(self) -> list[Mark]:
        return marks_of(self.placements)

    def spared(self, place: Placement) -> list[Mark]:
        """The marks of a placement under the box, less those of which only scraps would show."""
        top, bottom = self.area.top, self.area.bottom
        if place.in_column and top - place.height < place.y < bottom:
            return []
        # A board leaves out its own cells, and a hand of cards can be read in part.
        widget = place.item.widget
        is_all_or_nothing = widget in (ROW, RULE) or widget.has_column
        spared = []
        for mark in place.marks:
            is_level = top - mark.height < place.y + mark.y < bottom
            if not (is_level and (is_all_or_nothing or isinstance(mark.painter, Font))):
                spared.append(mark)
        return spared

    def paint(self, canvas: Canvas) -> None:
        left, top, right, bottom = self.area
        canvas.fill(left, top, right - left, bottom - top, ERASE)
        paint_marks(canvas, self._border, left, top)
        paint(canvas, self.placements)


def _needs_full_width(item: Item) -> bool:
    return bool(item.widget.full_width or item.widget is ROW and item.content.value)
