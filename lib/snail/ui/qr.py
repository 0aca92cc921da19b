"""The widget of `snail.qr`."""

from __future__ import annotations

from adafruit_miniqr import QRCode
from micropython import const

from snail.ui.mark import Mark, Painter
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Canvas
    from snail.ui.style import Style

# The bytes that each version holds. The library's own choice of version can be one too small.
_CAPACITIES = (17, 32, 53, 78, 106, 134, 154, 192, 230)
_QUIET = const(4)  # modules of blank border, as the standard asks
_LARGEST_SCALE = const(16)  # a row of modules is painted as one strip
_MOST_KEPT = const(6000)  # modules, in all the codes that are kept

_codes: dict[str, Code] = {}


class Code(Painter):
    def __init__(self, text: str) -> None:
        data = text.encode()
        version = 1 + len([size for size in _CAPACITIES if size < len(data)])
        if version > len(_CAPACITIES):
            raise ValueError("qr() takes up to 230 bytes, not %d. Shorten the text" % len(data))
        code = QRCode(qr_type=version)
        code.add_data(data)
        code.make()
        self.side: int = code.module_count
        across = range(self.side)
        self.modules = bytes(bool(code.matrix[y, x]) for y in across for x in across)
        """Row by row, 1 for dark."""

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        side = self.side
        scale = mark.width // (side + 2 * _QUIET)
        if mark.content:  # the panel's ink is light, so the dark modules are cut out of it
            canvas.fill(x, y, mark.width, mark.height)
        x, y = x + _QUIET * scale, y + _QUIET * scale
        light, dark = bytes(2 * scale), ((1 << scale) - 1).to_bytes(2, "little") * scale
        for at in range(0, side * side, side):
            if canvas.top - scale < y < canvas.bottom:
                row = self.modules[at : at + side].replace(b"\0", light).replace(b"\1", dark)
                canvas.draw([int.from_bytes(row, "little")], x, y, side * scale, scale)
            y += scale


def encode(text: str) -> Code:
    """Encoding is slow, so recent codes are kept."""
    if text not in _codes:
        if sum([len(code.modules) for code in _codes.values()]) > _MOST_KEPT:
            _codes.clear()
        _codes[text] = Code(text)
    return _codes[text]


class _Qr(Widget):
    flexible = has_column = bleeds = full_width = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        modules = item.content.side + 2 * _QUIET
        size = modules * min(width // modules, room // modules, _LARGEST_SCALE)
        if size <= 0:
            return None
        x = (width - size) >> 1 if item.centered else 0
        return Block(size, [Mark(x, 0, size, size, item.content, style.lit)])


QR = _Qr("qr")
