"""The items whose height depends on their text alone, each laid out as a block."""

from __future__ import annotations

from snail.ui import part, sheet
from snail.ui.frame import SOLID
from snail.ui.text import encode, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.sheet import Sheet

ICONS = (
    "snail", "cards", "snake", "blocks", "rocket", "bricks", "tiles", "mine",
    "heart", "clock", "book", "gear", "dice", "star", "note", "warning",
)  # fmt: skip

# The type ladder. Each panel stands on one level, and a crowded screen steps down from there.
_LADDER = (
    # small, text, title, air, icon scale
    ("5x8", "5x8", "6x10", 1, 1),
    ("5x8", "6x10", "7x13B", 2, 1),
    ("6x10", "7x13", "8x16", 3, 1),
    ("6x12", "8x16", "12x24", 4, 2),
    ("8x16", "12x24", "16x32", 8, 3),
    ("12x24", "16x32", "16x32", 8, 3),
)


class Style:
    """One level of the ladder."""

    def __init__(self, level: int) -> None:
        self.level = level
        small, text, title, self.air, self._icon_scale = _LADDER[level]
        self._names = {"small": small, "text": text, "title": title}
        self._fonts: dict[str, Sheet] = {}
        self.pad = 2 if level < 3 else 4
        """How far a selected row's bar reaches past the text, into the margin."""

    def font(self, face: str) -> Sheet:
        if face not in self._fonts:
            self._fonts[face] = sheet.get(self._names[face])
        return self._fonts[face]

    def block(self, item: Item, width: int) -> Block:
        kind, centered, what = item
        if kind in self._names:
            font = self._fonts[kind] if kind in self._fonts else self.font(kind)
            return self.paragraph(font, encode(what), centered, width)
        if kind == "row":
            return self._row(what, centered, width)
        if kind == "status":
            font = self.font("small")
            return font.height + 1, _ends(font, what[0], what[1], centered, 0, 0, width)
        if kind == "rule":
            return 3, [(0, 1, width, 1, SOLID, False)]
        if kind == "bar":
            gauge: Block = part("gauge").block(self, what[0], what[1], width)
            return gauge
        return 0, []

    def paragraph(self, font: Sheet, data: bytes, centered: bool, width: int) -> Block:
        height = font.height
        size = len(data) * font.width
        if size <= width and b"\n" not in data:
            return height, [((width - size) >> 1 if centered else 0, 0, size, height, font, data)]
        wrapped: Block = part("lines").block(font, data, centered, width)
        return wrapped

    def row_height(self, with_icon: bool) -> int:
        return max(self.font("text").height, 11 * self._icon_scale if with_icon else 0) + self.pad

    def _row(self, what: Item, centered: bool, width: int) -> Block:
        label, value, selected, icon = what
        font, pad = self.font("text"), self.pad
        height = self.row_height(bool(icon))
        marks: list[Mark] = []
        x = 0
        if icon:
            icons = sheet.get(("icons1", "icons2", "icons3")[self._icon_scale - 1])
            x = icons.width + 2 * pad
            y = (height - icons.height) >> 1
            if icon in ICONS:
                marks.append(icons.mark(0, y, bytes((32 + ICONS.index(icon),))))
            else:
                marks.append(part("icon").mark(icon, icons, y))
        y = min((height - font.body) >> 1, height - font.height - 1)
        marks += _ends(font, label, value, centered, x, y, width)
        if selected:
            marks.append((-pad, 0, width + 2 * pad, height, SOLID, True))
        return height, marks


def _ends(
    font: Sheet, left: str, right: str, centered: bool, x: int, y: int, width: int
) -> list[Mark]:
    """One line with text at each end. The left gives way first, but keeps a third of the line."""
    columns = (width - x) // font.width
    start, end = encode(left), encode(right)
    if end:
        end = shorten(end, columns - min(len(start) + 1, columns // 3))
        columns -= len(end) + 1
    start = shorten(start, columns)
    if centered and not end:
        x += (width - x - len(start) * font.width) >> 1
    marks = [font.mark(x, y, start)]
    if end:
        marks.append(font.mark(width - len(end) * font.width, y, end))
    return marks
