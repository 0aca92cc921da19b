"""Rearranges 16 rows of the frame into the order in which an e-ink controller takes them.

A controller takes two bytes for each column, and starts each byte with its highest bit. A Python
loop over the bytes would be slow, so the whole strip is moved about as one big integer.
"""

from __future__ import annotations

_MIRROR_EACH_BYTE = (1, 0x5555), (2, 0x3333), (4, 0x0F0F)
_SWAP_BYTES = ((8, 0x00FF),)


def strip(
    bands: list[bytearray],
    top: int,
    left: int,
    right: int,
    *,
    top_first: bool,
    left_first: bool,
    inverted: bool,
) -> bytes:
    """The 16 rows from `top` on, between two columns. Rows outside the frame are blank."""
    size = 2 * (right - left)
    # Multiplying this by a 16-bit pattern repeats the pattern in every column.
    each_column = int.from_bytes(b"\1\0" * (right - left), "little")
    band, down = top >> 4, top & 15
    bits = _columns(bands, band, left, right)
    if down:
        below = _columns(bands, band + 1, left, right)
        bits = bits >> down & each_column * (0xFFFF >> down)
        bits |= (below & each_column * (0xFFFF >> 16 - down)) << 16 - down
    if inverted:
        bits ^= each_column * 0xFFFF

    swaps: tuple[tuple[int, int], ...] = _MIRROR_EACH_BYTE if top_first else ()
    if top_first != left_first:  # going from the right also reverses each column's two bytes
        swaps += _SWAP_BYTES
    for distance, pattern in swaps:
        mask = each_column * pattern
        bits = (bits & mask) << distance | bits >> distance & mask
    return bits.to_bytes(size, "little" if left_first else "big")


def _columns(bands: list[bytearray], band: int, left: int, right: int) -> int:
    if 0 <= band < len(bands):
        return int.from_bytes(memoryview(bands[band])[2 * left : 2 * right], "little")
    return 0
