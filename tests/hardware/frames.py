"""Frames for panels to show."""


def bands_of(dots, width, height):
    bands = [bytearray(2 * width) for _ in range(0, height, 16)]
    for x, y in dots:
        bands[y // 16][2 * x + y % 16 // 8] |= 1 << y % 8
    return bands


def letter(width, height):
    """An F near one corner and a dot in the far one, which any turn, mirror or shift changes."""
    stem = {(3, y) for y in range(2, 21)}
    arms = {(x, 2) for x in range(3, 43)} | {(x, 11) for x in range(3, 12)}
    return stem | arms | {(width - 1, height - 1)}
