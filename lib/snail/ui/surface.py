"""The field of pixels that `snail.surface` makes, on which bitmaps are placed and moved."""

from __future__ import annotations

from array import array
from collections import OrderedDict

from micropython import const

from snail.ui import need
from snail.ui.bitmap import Bitmap, Placed, from_columns
from snail.ui.canvas import ADD, ERASE, Area, Canvas, around
from snail.ui.mark import Mark
from snail.ui.text import plain
from snail.ui.widget import Block, Board, Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence

    from snail.ui.artwork import Art
    from snail.ui.canvas import Frame
    from snail.ui.scrolling import Scroller
    from snail.ui.style import Geometry, Style
    from snail.ui.tilemap import TileMap

_TALLEST = const(4096)  # pixels in a bitmap
_NEAR = const(8)  # pixels; changes that lie closer together are repainted as one area
_MOST_AREAS = const(6)
_TALLEST_SCROLLED = const(64)  # rows of a view whose scenery is worth keeping in RAM
_LARGEST_STAMPED = const(24)  # pixels each way; a canvas is quicker for a larger bitmap


class Surface(Board):
    """Each bitmap is put under a name of the app's choosing. Later ones lie in front."""

    def __init__(self, panel: Geometry) -> None:
        super().__init__("board")
        self._panel = panel
        self.width, self.height = panel.field()
        self._changed: list[Area | Placed] = []
        self._map: TileMap | None = None
        self._scroller: Scroller | None = None
        self._camera_x = self._camera_y = 0
        self._shown_x = 0
        """Where the camera stood for the last frame."""
        self.clear()

    def bitmap(self, columns: Sequence[int], height: int) -> Bitmap:
        """A bitmap in which bit y of `columns[x]` is the pixel at (x, y)."""
        if not 0 <= need("bitmap", height, int, "a whole number for its height") <= _TALLEST:
            raise ValueError("bitmap() needs a height of 0 to 4,096, not %d" % height)
        try:
            return from_columns(columns, height)
        except TypeError:
            raise TypeError("bitmap() needs its columns as a list of whole numbers")

    def text(self, s: str) -> Bitmap:
        """A line of small text, as a bitmap."""
        font = self._panel.styles[0].font("small")
        line = plain(need("text", s)).replace("\n", " ")
        return Bitmap(font.line(line), len(line) * font.width, font.height)

    def image(
        self, name: Art, width: float, height: float, mask: Art | bool = False, scale: int = 0
    ) -> Bitmap:
        """The largest size of a picture that fits, as a bitmap in which its black pixels are ink.

        With a `mask`, it hides what lies behind it: behind its silhouette, or behind the ink of
        another picture of the same size. Rows of text are enlarged to fit. With a `scale`, a file
        of one size is too, and neither by more than that.
        """
        from snail.ui import artwork  # a game needs it only while it builds a level

        return artwork.masked(name, width, height, mask, scale)

    def tiles(self, rows: Sequence[str], looks: dict[str, Bitmap]) -> TileMap:
        """Lay a map behind all bitmaps, from (0, 0) on. A letter that has no look is blank."""
        from snail.ui.tilemap import TileMap

        self._map = TileMap(rows, looks, self._note_new_scenery)
        self._scroller = None
        self._all_changed = True
        return self._map

    @property
    def camera(self) -> tuple[int, int]:
        """The place that is shown at the surface's top left corner."""
        return self._camera_x, self._camera_y

    @camera.setter
    def camera(self, place: tuple[int, int]) -> None:
        if place != (self._camera_x, self._camera_y):
            if type(place) is not tuple or [type(number) for number in place] != [int, int]:
                raise TypeError("camera needs (x, y) as whole numbers, not %r" % (place,))
            self._all_changed |= place[1] != self._camera_y
            self._camera_x, self._camera_y = place

    def put(self, name: Hashable, bitmap: Bitmap, x: int, y: int, still: bool = False) -> None:
        """Show a bitmap with its top left corner at (x, y), in place of what had that name.

        A `still` one costs a frame nothing unless something passes over it, but is slower to move.
        """
        if type(x) is not int or type(y) is not int or not isinstance(bitmap, Bitmap):
            raise TypeError("put() needs a name, a bitmap, and x and y as whole numbers")
        placed = Placed(x, y, x + bitmap.width, y + bitmap.height, bitmap)
        try:
            old = self._moving.get(name)
        except TypeError:
            raise TypeError("put() needs a name such as a str, not %s" % type(name).__name__)
        if still or not old:
            self.remove(name)
        elif old == placed:
            return
        elif -_NEAR < x - old.left < _NEAR and -_NEAR < y - old.top < _NEAR:
            self._moving[name] = placed
            self._note_change(around(old, placed))
            return
        else:
            self._note_change(old)
        if still:
            self._still[name] = placed
            for stripe in _stripes(placed.top, placed.bottom):
                self._still_in_stripe.setdefault(stripe, []).append(placed)
            self._note_new_scenery(placed)
        else:
            self._moving[name] = placed
            self._note_change(placed)

    def remove(self, name: Hashable) -> None:
        """Take a bitmap away, if it is there."""
        try:
            placed = self._moving.pop(name, None) or self._still.get(name)
        except TypeError:
            raise TypeError("remove() needs a name such as a str, not %s" % type(name).__name__)
        if placed and self._still.pop(name, None):
            for stripe in _stripes(placed.top, placed.bottom):
                self._still_in_stripe[stripe].remove(placed)
            self._note_new_scenery(placed)
        elif placed:
            self._note_change(placed)

    def clear(self) -> None:
        """Take every bitmap and the map away, and move the camera back to (0, 0)."""
        self._map = self._scroller = None
        self._camera_x = self._camera_y = 0
        self._moving: dict[Hashable, Placed] = OrderedDict()
        self._still: dict[Hashable, Placed] = {}
        self._still_in_stripe: dict[int, list[Placed]] = {}
        """The still bitmaps that touch each stripe of 16 rows, so that few need be looked at."""
        self._all_changed = True

    def _note_new_scenery(self, where: Placed | Area) -> None:
        self._note_change(where)
        if self._scroller:
            self._scroller.refresh(where.left, where.right)

    def _note_change(self, where: Placed | Area) -> None:
        if self._all_changed:
            return
        changed = self._changed
        for area in changed:
            near = area.left - _NEAR < where.right and where.left < area.right + _NEAR
            near = near and area.top - _NEAR < where.bottom and where.top < area.bottom + _NEAR
            if near or len(changed) > _MOST_AREAS:
                changed.remove(area)
                where = around(area, where)
                break
        changed.append(where)

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        if width < self.width or room < self.height:
            return None
        return Block(self.height, [Mark(0, 0, self.width, self.height, self, None)])

    def update(self, frame: Frame, mark: Mark) -> list[Area]:
        """A camera that moves changes every pixel, and to paint them all takes too long."""
        if self.height > _TALLEST_SCROLLED:
            return self._slide(frame, mark)
        has_moved = self._all_changed or self._camera_x != self._shown_x
        # The first update readies the scroller, so that play does not stumble at the first step.
        if not self._map or self.height < 32 or self._scroller and not has_moved:
            return self.take_changes(mark)
        moving = self._moving.values()
        for placed in moving:
            if placed.bitmap.width > _LARGEST_STAMPED or placed.bitmap.height > _LARGEST_STAMPED:
                return self.take_changes(mark)
        view = Area(mark.x, mark.y, mark.x + self.width, mark.y + self.height)
        if not self._scroller or self._scroller.view != view:
            from snail.ui.scrolling import Scroller

            self._scroller = Scroller(view, self._paint_scenery)
        self._changed.clear()
        self._all_changed, self._shown_x = False, self._camera_x
        return self._scroller.show(frame, self._camera_x, self._camera_y, moving)

    def _slide(self, frame: Frame, mark: Mark) -> list[Area]:
        """After a step sideways, most of the new view is in the frame already."""
        shift = self._camera_x - self._shown_x
        if not shift or self._all_changed or 2 * abs(shift) > self.width:
            return self.take_changes(mark)
        left, top, right, bottom = mark.x, mark.y, mark.x + self.width, mark.y + self.height
        # A band at its top or its foot slides too, unless something else is drawn in that band.
        first, end = top & -16, (bottom + 15) & -16
        if _has_ink(frame.bands[first >> 4], (1 << (top - first)) - 1):
            first += 16
        if _has_ink(frame.bands[(end >> 4) - 1], -1 << (16 - end + bottom)):
            end -= 16
        frame.slide(Area(left, first, right, end), shift)
        self._shown_x = self._camera_x
        start = right - shift if shift > 0 else left
        uncovered = Area(start, first, start + abs(shift), end)
        shared = [Area(left, top, right, first), Area(left, end, right, bottom)]
        return [uncovered] + shared + self.take_changes(mark)

    def take_changes(self, mark: Mark) -> list[Area]:
        if self._scroller:
            self._scroller.edges_inked = True
        left, top, right, bottom = mark.x, mark.y, mark.x + self.width, mark.y + self.height
        x, y = left - self._camera_x, top - self._camera_y
        areas = []
        while self._changed:
            area = self._changed.pop()
            # Whole bands are quicker to put in the frame, since nothing of the old need be kept.
            start, above = x + area.left, y + area.top & -16
            end, below = x + area.right, y + area.bottom + 15 & -16
            start, above = start if start > left else left, above if above > top else top
            end, below = end if end < right else right, below if below < bottom else bottom
            areas.append(Area(start, above, end, below))
        if self._all_changed or self._shown_x != self._camera_x:
            self._all_changed, self._shown_x = False, self._camera_x
            return [Area(left, top, right, bottom)]
        return areas

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        canvas = canvas.within(x, y, x + self.width, y + self.height)
        x, y = x - self._camera_x, y - self._camera_y
        self._paint_scenery(canvas, x, y)
        left, right = canvas.left - x, canvas.right - x
        top, bottom = canvas.top - y, canvas.bottom - y
        for placed in self._moving.values():
            if placed.top < bottom and top < placed.bottom:  # noqa: SIM102
                if placed.left < right and left < placed.right:
                    _paint_bitmap(canvas, placed.bitmap, x + placed.left, y + placed.top)

    def _paint_scenery(self, canvas: Canvas, x: int, y: int) -> None:
        """Paint the map and the still bitmaps, with the surface's (0, 0) at (x, y)."""
        if self._map:
            self._map.paint(canvas, x, y)
        left, right, top = canvas.left - x, canvas.right - x, canvas.top - y
        for stripe in range(top >> 4, (canvas.bottom - y + 15) >> 4):
            for placed in self._still_in_stripe.get(stripe, ()):
                # One that lies in several stripes is painted in the first of them.
                if placed.left < right and left < placed.right:  # noqa: SIM102
                    if top < placed.bottom and max(placed.top, top) >> 4 == stripe:
                        _paint_bitmap(canvas, placed.bitmap, x + placed.left, y + placed.top)


def _paint_bitmap(canvas: Canvas, bitmap: Bitmap, x: int, y: int) -> None:
    width, height, box = bitmap.width, bitmap.height, canvas.covered
    if box and box.left - width < x < box.right and box.top - height < y < box.bottom:
        is_scenery = width > box.right - box.left or height > box.bottom - box.top
        if not is_scenery:
            return
    if bitmap.mask:
        canvas.draw(bitmap.mask.strips, x, y, width, height, ERASE)
    canvas.draw(bitmap.strips, x, y, width, height, ADD)


def _has_ink(band: bytearray, rows: int) -> bool:
    """`rows` has a bit for each row of the band that is to be looked at."""
    return any(word & rows for word in set(array("H", band)))


def _stripes(top: int, bottom: int) -> range:
    return range(top >> 4, (bottom + 15) >> 4)
