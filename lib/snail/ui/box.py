"""The box that `snail.box` lays over the screen."""

from __future__ import annotations

from snail.ui import moved, part
from snail.ui.blocks import Style
from snail.ui.frame import SOLID, flatten
from snail.ui.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Item, Mark
    from snail.ui.frame import Frame
    from snail.ui.screen import Screen


class Box:
    """It is kept apart from the frame, so that closing it uncovers a board at no cost."""

    def __init__(self, screen: Screen, items: list[Item], hint: str | dict[str, str]) -> None:
        if any(item[0] in ("board", "box") for item in items):
            raise ValueError("a box() cannot hold a board or another box")
        layout = screen.layout
        line = layout.styles[0].pad >> 1
        # From the outside in: a blank halo, the border, then padding.
        inset_x, inset_y = 2 * line + layout.margin + 2, 2 * line + layout.top + 2
        width = layout.width - 2 * inset_x
        height = layout.height - 2 * inset_y
        legend = part("hint").legend(layout, hint, width) if hint else None
        foot = legend.height + 2 * line + 1 if legend else 0

        marks = _ungrouped(layout.arrange(items, width, height - foot)[1])
        if all(_is_narrow(item) for item in items):
            needs = [mark[2] for mark in marks if mark[4] is not SOLID]
            width = min(width, max(needs + [legend.width if legend else 0, width // 3]))
        height, marks = layout.arrange(items, width, height - foot)
        marks = _ungrouped(marks)
        height += foot
        if legend and legend.width:
            x, y = (width - legend.width) >> 1, height - legend.height
            marks.append((x, y, legend.width, legend.height, legend, None))

        x, y = (layout.width - width) >> 1, (layout.height - height) >> 1
        self.marks = moved(marks, x, y)

        def rectangle(inward: int, rounded: bool) -> Mark:
            dx, dy = inset_x - inward, inset_y - inward
            return x - dx, y - dy, width + 2 * dx, height + 2 * dy, SOLID, rounded

        self._halo = rectangle(0, False)
        border = [rectangle(line, True), rectangle(2 * line, False)]
        self._ink = flatten(self.marks + border, layout.width, layout.height)
        self._hidden = flatten([self._halo], layout.width, layout.height)
        self.touch(screen.frame)

    def touch(self, frame: Frame) -> None:
        """Have what lies under the box sent again."""
        x, _, width, _, _, _ = self._halo
        frame.toggle([(band, 0) for band, bits in enumerate(self._hidden) if bits], x, x + width)

    def spare(self, marks: list[Mark]) -> list[Mark]:
        """The marks less any text level with the box, of which only scraps would show."""
        _, top, _, height, _, _ = self._halo
        return [m for m in marks if not (isinstance(m[4], Sheet) and -m[3] < m[1] - top < height)]

    def cover(self, band: int, bits: int) -> int:
        return bits ^ bits & self._hidden[band] ^ self._ink[band]


def _ungrouped(marks: list[Mark]) -> list[Mark]:
    found: list[Mark] = []
    for mark in marks:
        found += moved(mark[5][1], mark[0], mark[1]) if isinstance(mark[4], Style) else [mark]
    return found


def _is_narrow(item: Item) -> bool:
    """Whether an item needs no more width than its widest mark."""
    return not (item[0] in ("status", "cards", "image") or item[0] == "row" and item[2][1])
