"""The widgets that nearly every screen uses: paragraphs, status lines, rules and list rows."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.ui import sheet
from snail.ui.mark import Mark, solid
from snail.ui.text import TELLING, plain, shorten, wrap
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.style import Style

ICONS = (
    "snail", "cards", "snake", "blocks", "rocket", "bricks", "tiles", "mine", "heart",
    "clock", "book", "gear", "dice", "star", "note", "warning", "crate", "cloud", "list",
)  # fmt: skip

Ends = namedtuple("Ends", "left right")
"""The content of a status line."""
Row = namedtuple("Row", "label value selected icon")
"""The content of a row. `icon` is "", one of ICONS, or "APP/NAME" for an app's picture."""

_MOST_LINES = const(64)  # more than any panel shows


def paragraph(font: sheet.Font, text: str, centered: bool, width: int) -> Block:
    size = len(text) * font.width
    if size <= width and "\n" not in text:
        x = (width - size) >> 1 if centered else 0
        return Block(font.height, [Mark(x, 0, size, font.height, font, text)])
    marks: list[Mark] = []
    for line in wrap(text, max(1, width // font.width), _MOST_LINES):
        x = (width - len(line) * font.width) >> 1 if centered else 0
        marks.append(font.mark(x, len(marks) * font.height, line))
    return Block(len(marks) * font.height, marks)


def _two_ends(
    font: sheet.Font, left: str, right: str, centered: bool, x: int, y: int, width: int
) -> list[Mark]:
    """One line with text at each end. The left gives way first, but keeps a third of the line."""
    columns = (width - x) // font.width
    label, left, right = left, plain(left.replace(TELLING, "")), plain(right)
    if right:
        right = shorten(right, columns - min(len(left) + 1, columns // 3))
        columns -= len(right) + 1
    if len(left) > columns and TELLING in label:
        from snail.ui.names import cut

        left = cut(label, columns)
    left = shorten(left, columns)
    if centered and not right:
        x += (width - x - len(left) * font.width) >> 1
    marks = [font.mark(x, y, left)]
    if right:
        marks.append(font.mark(width - len(right) * font.width, y, right))
    return marks


class _Paragraph(Widget):
    """Its name is also the face that it is set in."""

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        return paragraph(style.font(self.name), plain(item.content), item.centered, width)


class _Title(Widget):
    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        """It takes the type of text, if only that keeps its words whole."""
        text, font = plain(item.content), style.font("title")
        longest = max(map(len, text.split() or [""]))
        if longest * font.width > width >= longest * style.font("text").width:
            font = style.font("text")
        return paragraph(font, text, item.centered, width)


class _Status(Widget):
    full_width = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        font, ends = style.font("small"), item.content
        marks = _two_ends(font, ends.left, ends.right, item.centered, 0, 0, width)
        return Block(font.height + 1, marks)


class _Rule(Widget):
    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        return Block(3, [solid(0, 1, width, 1)])


class _Row(Widget):
    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        row, font, pad = item.content, style.font("text"), style.pad
        height = style.row_height(bool(row.icon))
        marks = []
        x = 0
        if row.icon:
            icons = sheet.get(("icons1", "icons2", "icons3")[style.icon_scale - 1])
            x = icons.width + 2 * pad
            marks.append(_icon(row.icon, icons, (height - icons.height) >> 1))
        needed = (len(row.label) + len(row.value) + 1) * font.width
        if style.is_enlarged and row.value and needed > width - x:
            font = style.font("small")
        y = min((height - font.body) >> 1, height - font.height - 1)
        marks += _two_ends(font, row.label, row.value, item.centered, x, y, width)
        if row.selected:
            marks.append(solid(-pad, 0, width + 2 * pad, height, True))
        return Block(height, marks)


def _icon(name: str, icons: sheet.Sheet, y: int) -> Mark:
    if name in ICONS:
        return icons.mark(0, y, bytes((32 + ICONS.index(name),)))
    from snail.ui import image

    return image.icon(name, icons.width, y) or _icon("snail", icons, y)


TITLE, TEXT, SMALL = _Title("title"), _Paragraph("text"), _Paragraph("small")
STATUS, RULE, ROW = _Status("status"), _Rule("rule"), _Row("row")
