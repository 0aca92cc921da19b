"""Keeps the frame equal to the latest display list, painting only what changed."""

from __future__ import annotations

from snail.ui import moved, part, parts, sheet
from snail.ui.blocks import Style
from snail.ui.frame import SOLID, Frame
from snail.ui.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.ui import Item, Mark
    from snail.ui.frame import Pieces

    Slot = tuple[list[Mark], Mark]
    """An item's marks on the screen, and the group that layout made of them."""


class Screen:
    def __init__(self, width: int, height: int, lit: bool) -> None:
        self.part = part
        self.frame = Frame(width, height)
        self.litter = 0
        """Roughly how many bytes of garbage painting has left; whoever collects it resets this."""
        self._lit = lit
        # Keeping what was painted makes it quick to rub out, but can take twice a frame's RAM.
        self._keeps_pieces = height < 96
        self.reset(False)

    def reset(self, large: bool) -> None:
        """Start from a blank frame, and let go of all that was cached for the last app."""
        parts.clear()
        sheet.loaded.clear()
        frame = self.frame
        self.layout = Layout(frame.width, frame.height, self._lit, large)
        frame.bands = [0] * len(frame.bands)
        self._sent = [-1] * len(frame.bands)
        self.shown = [bytearray(2 * frame.width) for _ in frame.bands]
        """The bands that the panel has been given."""
        frame.spans = dict.fromkeys(range(len(frame.bands)), (0, frame.width))
        self.box: Any = None
        self._groups: list[list[Mark]] = []
        self._slots: dict[int, Slot] = {}
        """By its place in the display list, where each item lies that can be changed alone."""
        self._painted: dict[Mark, Pieces | None] = {}
        self._boards: list[Mark] = []
        self._items: list[Item] = []
        self._hint: Any = None
        self._foot = 0  # the hint's room, which stays while a box has the hint

    @property
    def marks(self) -> list[Mark]:
        return [mark for group in self._groups for mark in group]

    def draw(self, items: list[Item], hint: str | dict[str, str]) -> None:
        for mark in self._boards:
            mark[4].repaint(self.frame, mark)
        if hint != self._hint or not self._patch(items):
            self._replace(self._arrange(items, hint))
        self._items = items
        self._hint = hint

    def _patch(self, items: list[Item]) -> bool:
        """Replace the items that changed, if nothing else has to move for them."""
        before = self._items
        if items == before:
            return True
        if len(items) != len(before):
            return False
        slots = self._slots
        for at in range(len(items)):
            item = items[at]
            was = before[at]
            if item != was:
                if at not in slots or item[0] != was[0] or item[1] != was[1]:
                    return False
                group, (x, y, width, height, style, _) = slots[at]
                step, marks = style.block(item, width)
                if step != height:
                    return False
                marks = moved(marks, x, y)
                self._swap(group, marks)
                group[:] = marks
        return True

    def _arrange(self, items: list[Item], hint: str | dict[str, str]) -> list[Mark]:
        layout = self.layout
        layout.cut = False
        places = {id(item): at for at, item in enumerate(items)}
        if self.box:
            self.box.touch(self.frame)
            self.box = None
        top = layout.top
        width = layout.width
        height = layout.height - 2 * top
        foot: list[Mark] = []
        kinds = [item[0] for item in items]
        if "invert" in kinds:
            items = [item for item in items if item[0] != "invert"]
            kinds = [item[0] for item in items]
            foot.append((0, 0, width, layout.height, SOLID, False))
        if "box" in kinds:
            at = kinds.index("box")
            self.box = part("box").Box(self, items[at + 1 :], hint)
            items = items[:at]
        elif hint:
            legend = part("hint").legend(layout, hint, width - 2 * top)
            w, h = legend.width, legend.height
            self._foot = h + 1 + (top >> 1)
            if w:
                foot.append(((width - w) >> 1, top + height - h, w, h, legend, None))
        else:
            self._foot = 0
        height -= self._foot
        self._groups = []
        self._slots = {}
        for mark in layout.arrange(items, width - 2 * layout.margin, height, True)[1] + foot:
            group = [mark]
            if isinstance(mark[4], Style):
                item, marks = mark[5]
                group = moved(marks, mark[0], mark[1])
                # In a smaller style, any change may let the screen go back to its own.
                if mark[4] is layout.styles[0] and not self.box:
                    self._slots[places[id(item)]] = group, mark
            self._groups.append(self.box.spare(group) if self.box else group)
        return self.marks

    def _replace(self, marks: list[Mark]) -> None:
        boards: list[Mark] = []
        for mark in marks[:]:
            if hasattr(mark[4], "flip"):
                mark[4].claim(boards, mark)
                marks.remove(mark)
        for mark in self._boards + boards:
            if (mark in boards) != (mark in self._boards):
                mark[4].flip(self.frame, mark)
        self._boards = boards
        self._swap(list(self._painted), marks)

    def _swap(self, old: list[Mark], new: list[Mark]) -> None:
        frame = self.frame
        painted = self._painted
        for mark in old:
            if mark not in new:
                pieces = painted.pop(mark)
                if pieces:
                    frame.toggle(pieces, mark[0], mark[0] + mark[2])
                else:
                    frame.paint(mark)
        for mark in new:
            if mark not in painted:
                pieces = frame.paint(mark)
                painted[mark] = pieces if self._keeps_pieces else None

    def changes(self) -> dict[int, tuple[int, int]]:
        """Bring `shown` up to date, and give the columns to send for each band that differs."""
        frame = self.frame
        spans = frame.spans
        frame.spans = {}
        sent = self._sent
        changed = {}
        for band in spans:
            bits = self.box.cover(band, frame.bands[band]) if self.box else frame.bands[band]
            if bits != sent[band]:
                sent[band] = bits
                self.shown[band][:] = bits.to_bytes(2 * frame.width, "little")
                changed[band] = spans[band]
        self.litter += 2048 + len(spans) * 28 * frame.width
        return changed
