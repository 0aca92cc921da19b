"""The widget of `snail.big`."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import sheet
from snail.ui.basic import paragraph
from snail.ui.text import ELLIPSIS, code_points, plain, shorten
from snail.ui.widget import Block, Item, Widget
from snail.ui.zoom import zoomed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.mark import Mark
    from snail.ui.style import Style

_Size = namedtuple("_Size", "width height font scale")
_SIZES = (
    _Size(64, 128, "32x64", 2),
    _Size(48, 96, "16x32", 3),
    _Size(32, 64, "32x64", 1),
    _Size(24, 48, "12x24", 2),
    _Size(16, 32, "16x32", 1),
    _Size(12, 24, "12x24", 1),
    _Size(8, 16, "8x16", 1),
    _Size(7, 13, "7x13", 1),
    _Size(6, 10, "6x10", 1),
    _Size(5, 8, "5x8", 1),
)


class _Big(Widget):
    flexible = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        text = plain(item.content)
        for size in _SIZES:
            if size.height <= room and len(text) * size.width <= width:
                break
        if size.height > room or style.is_enlarged and room < style.font("title").height:
            return None
        if size.font == "32x64" and text and max(code_points(text)) > 255:  # it has only Latin-1
            size = _Size(size.width, size.height, "16x32", 2 * size.scale)
        try:
            font = sheet.font(size.font) if size.scale == 1 else zoomed(size.font, size.scale)
        except OSError:
            if size.font != "32x64":
                raise
            font = zoomed("16x32", 2 * size.scale)  # a small drive has no room for that font
        return paragraph(font, shorten(text, width // font.width), item.centered, width)

    def is_cut(self, marks: list[Mark]) -> bool:
        return any(mark.content.endswith(ELLIPSIS) for mark in marks)


BIG = _Big("big")
