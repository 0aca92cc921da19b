"""Keeps the frame equal to the latest display list, by repainting only the areas that changed."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import sheet
from snail.ui.canvas import Area, Canvas, Frame, forget_masks
from snail.ui.layout import Layout
from snail.ui.widget import BOX, INVERT, Board, Item, Placement, marks_of, move, paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.box import Box
    from snail.ui.mark import Mark

_NOWHERE = Area(9999, 9999, 0, 0)
_Tile = namedtuple("_Tile", "width height")
"""How much is painted at a time, so that a large panel needs no second frame of RAM."""
_SMALL_TILE = _Tile(56, 16)  # slower, but it fits the holes of a heap that is nearly full


class Screen:
    def __init__(self, width: int, height: int, lit: bool) -> None:
        self._frame = Frame(width, height)
        self.shown = self._frame.bands
        """The bands to give to the panel."""
        self.lit = lit
        """Whether ink is light on dark. A change counts from the next `reset`."""
        self.reset(False)

    def reset(self, large: bool) -> None:
        """Let go of all that was kept for the last app. The next frame is sent whole."""
        frame = self._frame
        frame.spans = dict.fromkeys(range(len(frame.bands)), (0, frame.width))
        self.layout = Layout(frame.width, frame.height, self.lit, large)
        self._hint_height = 0
        self._tile = _Tile(frame.width, 64 if frame.height <= 200 else 32)
        self.forget()

    def forget(self) -> None:
        """Free all that is kept of the last picture. The next is laid out and painted afresh."""
        self.forget_caches()
        sheet.forget()
        for style in self.layout.styles:
            style.forget_fonts()
        self.box: Box | None = None
        self._items: list[Item] = []
        self._hint: str | dict[str, str] | None = None
        self._inverted = False
        self._placements: list[Placement] = []
        self._placement_of: list[Placement | None] = []
        """For each item of the display list, its placement if it can be changed alone."""
        self._boards: list[Mark] = []

    def forget_caches(self) -> None:
        """Free the glyphs and the masks, which are only kept to paint the next frame sooner."""
        sheet.forget_glyphs()
        forget_masks()

    @property
    def marks(self) -> list[Mark]:
        """All that is on the screen, apart from the box."""
        return marks_of(self._placements)

    def draw(self, items: list[Item], hint: str | dict[str, str]) -> None:
        try:
            self._draw(items, hint)
        except MemoryError:
            self.forget()
            self._tile = _SMALL_TILE
            self._draw(items, hint)

    def _draw(self, items: list[Item], hint: str | dict[str, str]) -> None:
        changed = self._replace_items(items) if hint == self._hint else None
        if changed is None:
            self.arrange(items, hint)
            for mark in self._boards:
                mark.painter.take_changes(mark)
            changed = [Area(0, 0, self._frame.width, self._frame.height)]
        else:
            is_plain = not (self.box or self._inverted)
            for mark in self._boards:
                board = mark.painter
                changed += board.update(self._frame, mark) if is_plain else board.take_changes(mark)
        self._items, self._hint = items, hint
        for area in changed:
            self._repaint(area)

    def changes(self) -> dict[int, tuple[int, int]]:
        """The columns to send, for each band that has changed since the last call."""
        spans, self._frame.spans = self._frame.spans, {}
        return spans

    def _replace_items(self, items: list[Item]) -> list[Area] | None:
        """Lay out the items that changed, and give their areas; or None if others must move."""
        changed: list[Area] = []
        if items == self._items:
            return changed
        if len(items) != len(self._items):
            return None
        last = -2
        for at, old in enumerate(self._items):
            item = items[at]
            if item == old:
                continue
            place = self._placement_of[at]
            if not place or item.widget is not old.widget or item.centered != old.centered:
                return None
            block = item.widget.lay_out(item, place.style, place.width, place.room)
            if not block or block.height != place.height or item.widget.is_cut(block.marks):
                return None
            # Neighbours share bands, so it is quicker to paint them together.
            neighbour = changed.pop() if at == last + 1 else _NOWHERE
            changed.append(_widened(neighbour, place, place.marks + block.marks))
            place.item, place.marks = item, block.marks
            last = at
        return changed

    def arrange(self, items: list[Item], hint: str | dict[str, str]) -> None:
        """Lay out the whole display list. This paints nothing."""
        layout = self.layout
        layout.cut = False
        under = [item for item in items if item.widget is not INVERT]
        self._inverted = len(under) < len(items)
        widgets = [item.widget for item in under]
        self.box = None
        foot = []
        if BOX in widgets:
            from snail.ui.box import Box

            # The box takes the hint. The hint's room stays empty, so that nothing moves.
            at = widgets.index(BOX)
            self.box, under = Box(layout, under[at + 1 :], hint), under[:at]
        elif hint:
            from snail.ui.hint import legend

            keys = legend(hint, layout.styles, layout.width - 2 * layout.top)
            self._hint_height = keys.height + 1 + (layout.top >> 1)
            y = layout.height - layout.top - keys.height
            foot.append(keys.placement(layout.styles[0], 0, y, layout.width))
        else:
            self._hint_height = 0
        height = layout.height - 2 * layout.top - self._hint_height
        placements = layout.fill_panel(under[0]) if len(under) == 1 and not foot else []
        if not placements:
            _, placements = layout.arrange(under, layout.width - 2 * layout.margin, height, True)
            move(placements, layout.margin, layout.top)
        self._placements = placements + foot

        alone = {}
        for place in placements:
            place.item.widget.align(place)
            if self.box:
                place.marks = self.box.spared(place)
            elif place.alone and not layout.cut:
                alone[id(place.item)] = place
        self._placement_of = [alone.get(id(item)) for item in items]
        boards = marks_of([place for place in placements if isinstance(place.item.widget, Board)])
        self._boards = [mark for mark in boards if isinstance(mark.painter, Board)]
        if len({mark.painter for mark in self._boards}) < len(self._boards):
            raise ValueError("board() was given the same grid or surface twice in one draw()")

    def _repaint(self, area: Area) -> None:
        left, top, right, bottom = area
        width, height = self._tile
        while right - left > width:
            self._repaint(Area(left, top, left + width, bottom))
            left += width
        if left < right:
            height *= width // (right - left)  # the same RAM holds more rows of a narrow area
        while top < bottom and left < right:
            canvas = Canvas(left, top, right, min(bottom, (top & -16) + height))
            if self.box:
                canvas.covered = self.box.area
            paint(canvas, self._placements)
            if self._inverted:
                canvas.fill(left, top, right - left, bottom - top)
            if self.box:
                self.box.paint(canvas)
            self._frame.put(canvas)
            top = canvas.bottom


def _widened(area: Area, place: Placement, marks: list[Mark]) -> Area:
    """The smallest area that holds this one and these marks of a placement."""
    left, top, right, bottom = area
    for mark in marks:
        x, y = place.x + mark.x, place.y + mark.y
        left = x if x < left else left
        top = y if y < top else top
        right = x + mark.width if x + mark.width > right else right
        bottom = y + mark.height if y + mark.height > bottom else bottom
    return Area(left, top, right, bottom)
