"""A field of pixels on which bitmaps are placed and moved."""

from __future__ import annotations

from snail.ui import part
from snail.ui.bitmap import Bitmap
from snail.ui.board import Board
from snail.ui.frame import Frame
from snail.ui.text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterator, Sequence
    from typing import Any

    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.frame import Pieces
    from snail.ui.layout import Layout

    Place = tuple[Any, int, int]


class Surface(Board):
    """Each bitmap is put under a name of the app's choosing. Where two overlap, both show."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.width, self.height = layout.field()
        # Our bands line up with the screen's while we stand under a status line, so that a
        # change reaches the screen without being shifted again.
        self._home = layout.margin, layout.height - layout.top - self.height
        self._frame = Frame(layout.width, layout.height)
        self._backdrop = self._frame.bands[:]
        """The still bitmaps, merged."""
        self._still: dict[Hashable, Place] = {}
        self._moving: dict[Hashable, tuple[Place, Pieces]] = {}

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

    def put(self, name: Hashable, bitmap: Any, x: int, y: int, still: bool = False) -> None:
        """Show a bitmap with its top left corner at (x, y), in place of what had that name.

        A `still` one costs a frame nothing and takes less memory, but is slower to move or remove.
        """
        place = bitmap, x, y
        old = self._moving.get(name)
        if old and old[0] == place and not still:
            return
        if type(x) is not int or type(y) is not int or not hasattr(bitmap, "strips"):
            raise TypeError("put() needs a name, a bitmap, and x and y as whole numbers")
        self.remove(name)
        pieces = self._cut(place)
        self._touch(place, pieces)
        if still:
            self._still[name] = place
            for band, bits in pieces:
                self._backdrop[band] |= bits
        else:
            self._moving[name] = place, pieces

    def remove(self, name: Hashable) -> None:
        """Take a bitmap away, if it is there."""
        if name in self._moving:
            place, pieces = self._moving.pop(name)
            self._touch(place, pieces)
        elif name in self._still:
            self._erase(self._still.pop(name))

    def clear(self) -> None:
        """Take every bitmap away."""
        self._still, self._moving = {}, {}
        left = self._home[0]
        for band, bits in enumerate(self._frame.bands):
            self._backdrop[band] = 0
            if bits:
                self._frame.spans[band] = left, left + self.width

    def _erase(self, place: Place) -> None:
        """Rub a bitmap out of the backdrop, and mend those that it overlapped."""
        backdrop = self._backdrop
        pieces = self._cut(place)
        self._touch(place, pieces)
        for band, bits in pieces:
            backdrop[band] ^= backdrop[band] & bits
        bitmap, left, top = place
        right, bottom = left + bitmap.width, top + bitmap.height
        for other, x, y in self._still.values():
            if x < right and y < bottom and x + other.width > left and y + other.height > top:
                for band, bits in self._cut((other, x, y)):
                    backdrop[band] |= bits

    def _cut(self, place: Place) -> Pieces:
        """What shows of a bitmap, band by band."""
        bitmap, x, y = place
        left, top = self._home
        frame, strips, height = self._frame, bitmap.strips(), bitmap.height
        if 0 <= x < x + bitmap.width <= self.width and 0 <= y < y + height <= self.height:
            return frame.place(strips, left + x, top + y, height)
        if not (strips and -bitmap.width < x < self.width):
            return []
        mask = (1 << 16 * (self.width - x)) - 1
        strips = [(strip & mask) >> 16 * max(0, -x) for strip in strips]
        pieces = []
        for band, bits in frame.place(strips, left + max(0, x), top + y, height):
            first, end = max(0, top - 16 * band), min(16, top + self.height - 16 * band)
            if first < end:
                pieces.append((band, bits & frame.top_row * ((1 << end) - (1 << first))))
        return pieces

    def _touch(self, place: Place, pieces: Pieces) -> None:
        spans = self._frame.spans
        bitmap, x, _ = place
        end = x + bitmap.width
        left = self._home[0] + (x if x > 0 else 0)
        right = self._home[0] + (end if end < self.width else self.width)
        for band, _ in pieces:
            a, b = spans.get(band, (left, right))
            spans[band] = (a if a < left else left, b if b > right else right)

    def _compose(self) -> Iterator[tuple[int, int, tuple[int, int]]]:
        """Bring our own bands up to date; give each band, its flipped bits and their columns.

        One at a time, and sharing integers where it can: a large panel's frame is 15 KB.
        """
        bands, spans = self._frame.bands, self._frame.spans
        self._frame.spans = {}
        fresh = self._backdrop[:]
        for _, pieces in self._moving.values():
            for band, bits in pieces:
                if band in spans:
                    fresh[band] = fresh[band] | bits if fresh[band] else bits
        for band in spans:
            old, bands[band] = bands[band], fresh[band]
            yield band, old ^ fresh[band] if old else fresh[band], spans[band]

    def _shifted(self, band: int, bits: int, x: int, y: int) -> Pieces:
        """One of our bands, as it lies when the surface's corner is at (x, y)."""
        left, top = self._home
        pieces = self._frame.place([bits >> 16 * left], x, y - top + 16 * band, 16)
        return [piece for piece in pieces if piece[1]]

    def fit(self, layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
        if width < self.width or room < self.height:
            return None
        return self.height, [(0, 0, self.width, self.height, self, None)]

    def flip(self, frame: Frame, mark: Mark) -> None:
        for _ in self._compose():
            pass
        left = self._home[0]
        for band, bits in enumerate(self._frame.bands):
            self._toggle(frame, mark, band, bits, left, left + self.width)

    def repaint(self, frame: Frame, mark: Mark) -> None:
        for band, bits, (left, right) in self._compose():
            self._toggle(frame, mark, band, bits, left, right)

    def _toggle(
        self, frame: Frame, mark: Mark, band: int, bits: int, left: int, right: int
    ) -> None:
        x, y = corner = mark[:2]
        dx = x - self._home[0]
        if bits:
            pieces = [(band, bits)] if corner == self._home else self._shifted(band, bits, x, y)
            frame.toggle(pieces, left + dx, right + dx)


class _Fixed:
    """A mark's picture, painted once."""

    def __init__(self, mark: Mark) -> None:
        _, _, self.width, self.height, source, what = mark
        self._strips: list[int] = source.strips(what, self.width, self.height)

    def strips(self) -> list[int]:
        return self._strips
