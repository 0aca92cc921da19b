"""The picture that the panel is given. It is allocated once, and changed in place."""

from __future__ import annotations

from snail.ui.canvas import Canvas, mask


class Frame:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.bands = [bytearray(2 * width) for _ in range(0, height, 16)]
        """Each holds 16 rows, as a little-endian word per column with the top row in bit 0."""
        self.spans: dict[int, tuple[int, int]] = {}
        """For each band that changed, its first changed column and the one past the last."""

    def put(self, canvas: Canvas) -> None:
        """Copy a canvas's area into the frame."""
        left, right, row = canvas.left, canvas.right, canvas.top
        start, end = 2 * left, 2 * right
        for bits in canvas.strips:
            number = row >> 4
            band = self.bands[number]
            count = min(16 - (row & 15), canvas.bottom - row)
            old = memoryview(band)[start:end]
            if count < 16:
                other_rows = 0xFFFF ^ ((1 << count) - 1) << (row & 15)
                bits |= int.from_bytes(old, "little") & mask(other_rows, right - left)
            new = bits.to_bytes(end - start, "little")
            if old != new:
                band[start:end] = new
                span = self.spans.get(number)
                if span:
                    self.spans[number] = min(left, *span), max(right, *span)
                else:
                    self.spans[number] = left, right
            row += count
