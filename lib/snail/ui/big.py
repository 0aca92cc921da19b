"""The block of `snail.big`."""

from __future__ import annotations

from snail.ui import part, sheet
from snail.ui.text import encode, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

# A glyph's width and height, its font, and how many times that is enlarged.
_SIZES = (
    (64, 128, "32x64", 2),
    (48, 96, "16x32", 3),
    (32, 64, "32x64", 1),
    (24, 48, "12x24", 2),
    (16, 32, "16x32", 1),
    (12, 24, "12x24", 1),
    (8, 16, "8x16", 1),
    (7, 13, "7x13B", 1),
    (6, 10, "6x10", 1),
    (5, 8, "5x8", 1),
)


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    data = encode(item[2])
    fitting = [size for size in _SIZES if size[1] <= room and len(data) * size[0] <= width]
    _, height, name, scale = fitting[0] if fitting else _SIZES[-1]
    if height > room:
        return None
    font = sheet.get(name) if scale == 1 else part("zoom").get(name, scale)
    line = shorten(data, width // font.width)
    layout.cut |= len(line) < len(data)
    return style.paragraph(font, line, item[1], width)
