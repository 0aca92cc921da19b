"""A field of pixels on which bitmaps are placed and moved."""

from __future__ import annotations

from snail.ui import part
from snail.ui.bitmap import Bitmap
from snail.ui.board import Board
from snail.ui.frame import Frame
from snail.ui.text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Sequence
    from typing import Any

    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout


class Surface(Board):
    """Each bitmap is put under a name of the app's choosing. Where two overlap, both show."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.width, self.height = layout.field()
        self._frame = Frame(self.width, self.height)
        self._places: dict[Hashable, tuple[Any, int, int]] = {}
        self._pieces: list[dict[Hashable, int]] = [{} for _ in self._frame.bands]
        """For each band, the part of each bitmap that lies in it."""

    def bitmap(self, columns: Sequence[int], height: int) -> Bitmap:
        """A bitmap in which bit y of `columns[x]` is the pixel at (x, y)."""
        return Bitmap(columns, height)

    def text(self, s: str) -> Any:
        """A line of small text, to put like a bitmap. It has a width and a height."""
        return _Fixed(self._layout.styles[0].font("small").mark(0, 0, encode(s.replace("\n", " "))))

    def image(self, name: str | Sequence[str], width: int, height: int) -> Any:
        """The largest size of a picture that fits, to put like a bitmap."""
        mark = part("image").find(name).mark(width, height, self._layout.lit)
        if mark is None:
            raise ValueError("no size of %r fits %d by %d pixels" % (name, width, height))
        return _Fixed(mark)

    def put(self, name: Hashable, bitmap: Any, x: int, y: int) -> None:
        """Show a bitmap with its top left corner at (x, y), in place of what had that name."""
        place = bitmap, x, y
        if self._places.get(name) == place:
            return
        self.remove(name)
        self._places[name] = place
        right, bottom = x + bitmap.width, y + bitmap.height
        if right <= max(0, x) or x >= self.width or bottom <= max(0, y) or y >= self.height:
            return
        strips = bitmap.strips()
        if right > self.width:
            mask = (1 << 16 * (self.width - x)) - 1
            strips = [strip & mask for strip in strips]
        if x < 0:
            strips = [strip >> -16 * x for strip in strips]
        last = len(self._pieces) - 1
        for band, bits in self._frame.place(strips, max(0, x), y, bitmap.height):
            if band == last and bottom > self.height:
                bits &= self._frame.top_row * ((1 << self.height - 16 * last) - 1)
            if 0 <= band <= last:
                self._pieces[band][name] = bits
                self._touch(band, x, right)

    def remove(self, name: Hashable) -> None:
        """Take a bitmap away, if it is there."""
        if name in self._places:
            bitmap, x, _ = self._places.pop(name)
            for band, pieces in enumerate(self._pieces):
                if name in pieces:
                    del pieces[name]
                    self._touch(band, x, x + bitmap.width)

    def clear(self) -> None:
        """Take every bitmap away."""
        for name in list(self._places):
            self.remove(name)

    def _touch(self, band: int, left: int, right: int) -> None:
        a, b = self._frame.spans.get(band, (left, right))
        self._frame.spans[band] = max(0, min(a, left)), min(self.width, max(b, right))

    def _compose(self) -> list[tuple[int, int, int, int]]:
        """Bring our own bands up to date; give the band, the flipped bits and their columns."""
        bands, changes = self._frame.bands, []
        for band, (left, right) in self._frame.spans.items():
            bits = 0
            for piece in self._pieces[band].values():
                bits = bits | piece if bits else piece
            changes.append((band, bits ^ bands[band], left, right))
            bands[band] = bits
        self._frame.spans = {}
        return changes

    def fit(self, layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
        if width < self.width or room < self.height:
            return None
        return self.height, [(0, 0, self.width, self.height, self, None)]

    def strips(self, what: None, width: int, height: int) -> list[int]:
        self._compose()
        return self._frame.bands

    def repaint(self, frame: Frame, mark: Mark) -> None:
        x, y = mark[0], mark[1]
        for band, flipped, left, right in self._compose():
            if flipped:
                rows = min(16, self.height - 16 * band)
                frame.toggle(frame.place([flipped], x, y + 16 * band, rows), x + left, x + right)


class _Fixed:
    """A mark's picture, painted once."""

    def __init__(self, mark: Mark) -> None:
        _, _, self.width, self.height, source, what = mark
        self._strips: list[int] = source.strips(what, self.width, self.height)

    def strips(self) -> list[int]:
        return self._strips
