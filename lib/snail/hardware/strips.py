"""Rearranges 16 rows of the frame into the order in which an e-ink controller takes them.

A controller takes two bytes for each column, and starts each byte with its highest bit. A Python
loop over the bytes would be slow, so the whole strip is moved about as one big integer.
"""

from __future__ import annotations

from micropython import const

_MIRROR_EACH_BYTE = (1, 0x5555), (2, 0x3333), (4, 0x0F0F)
_FEW_COLUMNS = const(24)
_WIDEST = const(300)
_MOST_MASKS = const(6)

_spare = bytearray(2 * _WIDEST)


def strip(
    bands: list[bytearray],
    top: int,
    left: int,
    right: int,
    *,
    top_first: bool,
    left_first: bool,
    inverted: bool,
    masks: dict[int, int] | None = None,
) -> bytes | memoryview:
    """The 16 rows from `top` on, between two columns. Rows outside the frame are blank.

    Give the same dict as `masks` for all the strips of a frame, and they make less garbage.
    When RAM is short, the result lies in a buffer that the next call uses again.
    """
    if masks is None or len(masks) > _MOST_MASKS:
        masks = {}
    try:
        return _at_once(bands, top, left, right, top_first, left_first, inverted, masks)
    except MemoryError:
        masks.clear()  # a heap that is nearly full may have only small holes
    whole = memoryview(_spare)[: 2 * (right - left)]
    for start in range(left, right, _FEW_COLUMNS):
        end = min(right, start + _FEW_COLUMNS)
        piece = _at_once(bands, top, start, end, top_first, left_first, inverted, {})
        at = 2 * (start - left if left_first else right - end)
        whole[at : at + len(piece)] = piece
    return whole


def _at_once(
    bands: list[bytearray],
    top: int,
    left: int,
    right: int,
    top_first: bool,
    left_first: bool,
    inverted: bool,
    masks: dict[int, int],
) -> bytes:
    columns = right - left
    band, down = top >> 4, top & 15
    bits = _columns(bands, band, left, right)
    if down:
        from_this_band = _repeated(0xFFFF >> down, columns, masks)
        from_the_next = _repeated(0xFFFF >> 16 - down, columns, masks)
        below = _columns(bands, band + 1, left, right)
        bits = bits >> down & from_this_band | (below & from_the_next) << 16 - down
    if inverted:
        bits ^= _repeated(0xFFFF, columns, masks)
    if top_first:
        for distance, pattern in _MIRROR_EACH_BYTE:
            bits = _swapped(bits, distance, _repeated(pattern, columns, masks))
    if top_first != left_first:  # going from the right also reverses each column's two bytes
        bits = _swapped(bits, 8, _repeated(0x00FF, columns, masks))
    return bits.to_bytes(2 * columns, "little" if left_first else "big")


def _repeated(pattern: int, columns: int, masks: dict[int, int]) -> int:
    key = columns << 16 | pattern
    if key not in masks:
        masks[key] = int.from_bytes(pattern.to_bytes(2, "little") * columns, "little")
    return masks[key]


def _swapped(bits: int, distance: int, mask: int) -> int:
    """Exchange the bits under `mask` with those `distance` places higher."""
    return (bits & mask) << distance | bits >> distance & mask


def _columns(bands: list[bytearray], band: int, left: int, right: int) -> int:
    if 0 <= band < len(bands):
        return int.from_bytes(memoryview(bands[band])[2 * left : 2 * right], "little")
    return 0
