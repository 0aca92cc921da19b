"""Draws circles, outlines and lines, as columns of bits with the top pixel in bit 0."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def disc(size: int) -> list[int]:
    columns = []
    for x in range(size):
        chord = (size * size - (2 * x + 1 - size) ** 2) ** 0.5
        blank = int((size + 1 - chord) / 2)
        columns.append((1 << size - blank) - (1 << blank))
    return columns


def outline(columns: list[int]) -> list[int]:
    """The shape without the pixels that have ink on all four sides."""
    beside = zip([0] + columns, columns, columns[1:] + [0])
    return [ink ^ (ink & ink << 1 & ink >> 1 & left & right) for left, ink, right in beside]


def trace(lines: Sequence[list[int]], pen: int) -> tuple[list[int], int, int, int]:
    """Draw lines with a square pen. Gives the columns, their height, and their left and top."""
    xs = [line[i] for line in lines for i in range(0, len(line), 2)]
    ys = [line[i] for line in lines for i in range(1, len(line), 2)]
    left, top = min(xs), min(ys)
    columns = [0] * (max(xs) - left + pen)
    nib = (1 << pen) - 1
    for line in lines:
        for i in range(0, len(line) - 2, 2):
            x, y, x2, y2 = line[i : i + 4]
            steps = max(abs(x2 - x), abs(y2 - y), 1)
            for step in range(steps + 1):
                # round() takes halves to the even side, so a mirrored shape stays symmetrical.
                column = round(x + (x2 - x) * step / steps) - left
                ink = nib << round(y + (y2 - y) * step / steps) - top
                for at in range(column, column + pen):
                    columns[at] |= ink
    return columns, max(ys) - top + pen, left, top
