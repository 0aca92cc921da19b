"""Draws circles, outlines and lines, as columns of bits with the top pixel in bit 0."""

from __future__ import annotations

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_TALLEST_SMALL_INT = const(29)  # bits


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


def trace(lines: Sequence[list[int]], pen: int) -> tuple[Any, int, int, int]:
    """Draw lines with a square pen. Gives the columns, their height, and their left and top."""
    xs = [line[i] for line in lines for i in range(0, len(line), 2)]
    ys = [line[i] for line in lines for i in range(1, len(line), 2)]
    left, top = min(xs), min(ys)
    height = max(ys) - top + pen
    columns = PackedColumns(max(xs) - left + pen, height)
    for line in lines:
        for i in range(0, len(line) - 2, 2):
            x, y, x2, y2 = line[i : i + 4]
            steps = max(abs(x2 - x), abs(y2 - y), 1)
            for step in range(steps + 1):
                # round() takes halves to the even side, so a mirrored shape stays symmetrical.
                column = round(x + (x2 - x) * step / steps) - left
                columns.ink(column, round(y + (y2 - y) * step / steps) - top, pen)
    kept = columns if height > _TALLEST_SMALL_INT else [columns[x] for x in range(len(columns))]
    return kept, height, left, top


class PackedColumns:
    """It reads like a list of columns. As integers, tall ones would take four times the RAM."""

    def __init__(self, width: int, height: int) -> None:
        self._size = (height + 7) >> 3
        self._width = width
        self._data = bytearray(width * self._size)

    def __len__(self) -> int:
        return self._width

    def __getitem__(self, x: int) -> int:
        if x >= self._width:
            raise IndexError
        return int.from_bytes(self._data[x * self._size : (x + 1) * self._size], "little")

    def ink(self, left: int, top: int, side: int) -> None:
        """Fill a square."""
        for x in range(left, left + side):
            for y in range(top, top + side):
                self._data[x * self._size + (y >> 3)] |= 1 << (y & 7)
