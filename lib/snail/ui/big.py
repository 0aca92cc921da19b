"""The block of `snail.big`."""

from __future__ import annotations

from snail.ui import sheet
from snail.ui.text import encode, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    data = encode(item[2])
    for name in "32x64", "16x32", "12x24", "8x16", "7x13B", "6x10", "5x8":
        font = sheet.get(name)
        if font.height <= room and len(data) * font.width <= width:
            break
    if font.height > room:
        return None
    line = shorten(data, width // font.width)
    layout.cut |= len(line) < len(data)
    return style.paragraph(font, line, item[1], width)
