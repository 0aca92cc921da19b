"""The sizes of type, margins and air that suit a panel."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import sheet

_Level = namedtuple("_Level", "small text title air icon_scale")

# Each panel has one level as its own. A crowded screen steps down, and large text steps up.
_LEVELS = (
    _Level("5x8", "5x8", "6x10", 1, 1),
    _Level("5x8", "6x10", "7x13B", 2, 1),
    _Level("6x10", "7x13", "8x16", 3, 1),
    _Level("6x12", "8x16", "12x24", 4, 2),
    _Level("8x16", "12x24", "16x32", 8, 3),
    _Level("12x24", "16x32", "16x32", 8, 3),
)


class Style:
    """One level of type sizes on one panel."""

    is_enlarged = False
    """Whether it is that of large text, which must not cost a screen what matters more."""

    def __init__(self, level: int, lit: bool, wide: bool) -> None:
        self._level = _LEVELS[level]
        self._fonts: dict[str, sheet.Font] = {}
        self.lit = lit
        self.wide = wide
        self.air: int = self._level.air
        """The space between two items, where there is room for it."""
        self.icon_scale: int = self._level.icon_scale
        self.pad = 2 if level < 3 else 4
        """How far a selected row's bar reaches past its text, into the margin."""
        self.cell = 0
        """The side of a cell in the last grid with a border, for a grid beside it to match."""

    def font(self, face: str) -> sheet.Font:
        """The font for "small", "text" or "title"."""
        if face not in self._fonts:
            self._fonts[face] = sheet.font(getattr(self._level, face))
        return self._fonts[face]

    def forget_fonts(self) -> None:
        self._fonts.clear()

    def row_height(self, with_icon: bool) -> int:
        return max(self.font("text").height, 11 * self.icon_scale if with_icon else 0) + self.pad


class Geometry:
    """A panel's size, and all that follows from it."""

    def __init__(self, width: int, height: int, lit: bool, large: bool) -> None:
        self.width = width
        self.height = height
        self.lit = lit
        """Whether ink is light on dark."""
        self.compact = height < 96
        self.wide = 2 * width > 3 * height
        if self.compact:
            own, self.margin, self.natural_cell = 1, 2, 4
        elif width < 192:
            own, self.margin, self.natural_cell = 2, 4, 7
        elif min(width, height) < 280:
            own, self.margin, self.natural_cell = 3, 6, 8
        else:
            own, self.margin, self.natural_cell = 4, 10, 14
        self.top = self.margin - 2
        """The margin at the top and the foot."""
        self.styles = [Style(level, lit, self.wide) for level in range(own + large, own - 2, -1)]
        """The style to use, then those that a crowded screen steps down to."""
        self.styles[0].is_enlarged = large

    def field(self) -> tuple[int, int]:
        """The width and height of the room under a status line."""
        status = self.styles[0].font("small").height + 1
        return self.width - 2 * self.margin, self.height - 2 * self.top - status
