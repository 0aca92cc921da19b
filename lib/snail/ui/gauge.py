"""The block of `snail.bar`."""

from __future__ import annotations

from snail.ui.frame import SOLID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Mark
    from snail.ui.blocks import Style


def block(style: Style, value: float, maximum: float, width: int) -> Block:
    height = style.font("small").height - 1
    marks: list[Mark] = [
        (0, 1, width, height, SOLID, True),
        (1, 2, width - 2, height - 2, SOLID, False),
    ]
    if 0 < value and 0 < maximum:  # noqa: SIM300 - false for NaN too
        filled = width - 4 if value >= maximum else int((width - 4) * value / maximum)
        marks.append((2, 3, max(1, filled), height - 4, SOLID, False))
    return height + 2, marks
