"""The box that `snail.box` lays over the screen."""

from __future__ import annotations

from snail.ui import moved, part
from snail.ui.blocks import Style
from snail.ui.frame import SOLID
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

        room = height - foot
        height, marks = layout.arrange(items, width, room)
        marks = _ungrouped(marks)
        if all(_is_narrow(item) for item in items):
            needs = [mark[2] for mark in marks if mark[4] is not SOLID]
            spare = width - max(needs + [legend.width if legend else 0, width // 3])
            width -= spare
            if len(needs) == len(marks) and all(item[1] for item in items) and not layout.cut:
                marks = moved(marks, -(spare >> 1), 0)  # centred text only has to shift
            else:
                height, marks = layout.arrange(items, width, room)
                marks = _ungrouped(marks)
        height += foot
        if legend and legend.width:
            x, y = (width - legend.width) >> 1, height - legend.height
            marks.append((x, y, legend.width, legend.height, legend, None))

        x, y = (layout.width - width) >> 1, (layout.height - height) >> 1
        self.marks = moved(marks, x, y)

        left, top = x - inset_x, y - inset_y
        across, down = width + 2 * inset_x, height + 2 * inset_y
        self._area = left, top, across, down

        def rows(inward: int) -> int:
            return (1 << top + down - inward) - (1 << top + inward)

        count = len(screen.frame.bands)
        self._hidden = _bands([(0, left), (rows(0), across)], count)
        side = [(rows(line + 1), 1), (rows(line), line - 1)]  # its corners are rounded
        middle = rows(line) ^ rows(2 * line), across - 4 * line
        self._ink = _bands([(0, left + line)] + side + [middle] + side[::-1], count)
        for x, y, w, h, source, what in self.marks:
            for band, bits in screen.frame.place(source.strips(what, w, h), x, y, h):
                self._ink[band] ^= bits
        self.touch(screen.frame)

    def touch(self, frame: Frame) -> None:
        """Have what lies under the box sent again."""
        left, _, across, _ = self._area
        for band, bits in enumerate(self._hidden):
            if bits:
                a, b = frame.spans.get(band, (left, left))
                frame.spans[band] = min(a, left), max(b, left + across)

    def spare(self, marks: list[Mark]) -> list[Mark]:
        """The marks less any text level with the box, of which only scraps would show."""
        _, top, _, height = self._area
        return [m for m in marks if not (isinstance(m[4], Sheet) and -m[3] < m[1] - top < height)]

    def cover(self, band: int, bits: int) -> int:
        hidden = self._hidden[band]
        return bits ^ bits & hidden ^ self._ink[band] if hidden else bits


def _bands(runs: list[tuple[int, int]], count: int) -> list[int]:
    """A picture made of runs of equal columns, each given as its bits and its length."""
    bands = []
    for band in range(count):
        words = [(bits >> 16 * band & 0xFFFF).to_bytes(2, "little") * n for bits, n in runs]
        bands.append(int.from_bytes(b"".join(words), "little"))
    return bands


def _ungrouped(marks: list[Mark]) -> list[Mark]:
    found: list[Mark] = []
    for mark in marks:
        found += moved(mark[5][1], mark[0], mark[1]) if isinstance(mark[4], Style) else [mark]
    return found


def _is_narrow(item: Item) -> bool:
    """Whether an item needs no more width than its widest mark."""
    return not (item[0] in ("status", "cards", "image") or item[0] == "row" and item[2][1])
