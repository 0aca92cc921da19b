"""Keeps the frame equal to the latest display list, painting only what changed."""

from __future__ import annotations

from snail.ui import part, parts, sheet
from snail.ui.frame import SOLID, Frame
from snail.ui.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.ui import Item, Mark
    from snail.ui.frame import Pieces


class Screen:
    def __init__(self, width: int, height: int, lit: bool) -> None:
        self.part = part
        self.frame = Frame(width, height)
        self.litter = 0
        """Roughly how many bytes of garbage painting has left; whoever collects it resets this."""
        self._lit = lit
        self.reset(False)

    def reset(self, large: bool) -> None:
        """Start from a blank frame, and let go of all that was cached for the last app."""
        parts.clear()
        sheet.loaded.clear()
        frame = self.frame
        self.layout = Layout(frame.width, frame.height, self._lit, large)
        frame.bands = [0] * len(frame.bands)
        self.shown = [-1] * len(frame.bands)
        """The bands that the panel has been given."""
        frame.spans = dict.fromkeys(range(len(frame.bands)), (0, frame.width))
        self.marks: list[Mark] = []
        self.box: Any = None
        self._painted: dict[Mark, Pieces] = {}
        self._boards: list[Mark] = []
        self._items: list[Item] | None = None
        self._hint: Any = None
        self._foot = 0  # the hint's room, which stays while a box has the hint
        self._legends: list[tuple[Any, int, Any]] = []

    def legend(self, hint: str | dict[str, str], width: int) -> Any:
        for known, room, legend in self._legends:
            if known == hint and room == width:
                return legend
        fonts = [style.font("small") for style in self.layout.styles]
        legend = part("hint").Legend(hint, fonts, width)
        self._legends = [(hint, width, legend)] + self._legends[:3]
        return legend

    def draw(self, items: list[Item], hint: str | dict[str, str]) -> None:
        for mark in self._boards:
            mark[4].repaint(self.frame, mark)
        if items != self._items or hint != self._hint:
            self._items = items
            self._hint = hint
            self._paint(self._arrange(items, hint))

    def _arrange(self, items: list[Item], hint: str | dict[str, str]) -> list[Mark]:
        layout = self.layout
        layout.cut = False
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
            legend = self.legend(hint, width - 2 * top)
            w, h = legend.width, legend.height
            self._foot = h + 1 + (top >> 1)
            if w:
                foot.append(((width - w) >> 1, top + height - h, w, h, legend, None))
        else:
            self._foot = 0
        height -= self._foot
        marks = layout.arrange(items, width - 2 * layout.margin, height, True)[1] + foot
        return [mark for mark in marks if not self.box.cuts(mark)] if self.box else marks

    def _paint(self, marks: list[Mark]) -> None:
        frame = self.frame
        before = self._painted
        after = {}
        fresh = []
        for mark in marks:
            if mark in before:
                after[mark] = before.pop(mark)
            else:
                fresh.append(mark)
        for mark in before:
            if mark in self._boards:  # it has changed since its pieces were cut
                self._boards.remove(mark)
                frame.paint(mark)
            else:
                frame.toggle(before[mark], mark[0], mark[0] + mark[2])
        for mark in fresh:
            after[mark] = frame.paint(mark)
            if hasattr(mark[4], "repaint"):
                mark[4].claim(self._boards, mark)
                after[mark] = []
        self._painted = after
        self.marks = marks
        self.litter += (len(fresh) + 1) * 12 * frame.width

    def changes(self) -> dict[int, tuple[int, int]]:
        """Bring `shown` up to date, and give the columns to send for each band that differs."""
        frame = self.frame
        spans = frame.spans
        frame.spans = {}
        shown = self.shown
        changed = {}
        for band in spans:
            bits = self.box.cover(band, frame.bands[band]) if self.box else frame.bands[band]
            if bits != shown[band]:
                shown[band] = bits
                changed[band] = spans[band]
        self.litter += 512 + len(spans) * 8 * frame.width
        return changed
