"""The sheet format that `snail.ui.sheet` reads."""

import zlib
from collections.abc import Sequence
from itertools import accumulate

from PIL import Image

STRIP = 16
_PACK_FROM = 64  # bytes a glyph; smaller ones gain too little to be worth the time


def from_rows(rows: Sequence[str]) -> Image.Image:
    """Read rows of text in which `#` is ink."""
    dots = bytes(255 * (dot == "#") for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")


def encode(glyphs: Sequence[Image.Image], body: int = 0) -> bytes:
    width, height = glyphs[0].size
    raw = [_strips(glyph) for glyph in glyphs]
    packed = len(raw[0]) >= _PACK_FROM
    header = bytes((width, height, body or height, packed))
    if not packed:
        return header + b"".join(raw)
    pieces = [zlib.compress(glyph, 9, wbits=-9) for glyph in raw]
    offsets = accumulate(map(len, pieces), initial=len(header) + 2 * (len(pieces) + 1))
    return header + b"".join(offset.to_bytes(2) for offset in offsets) + b"".join(pieces)


def _strips(glyph: Image.Image) -> bytes:
    strips = (glyph.crop((0, y, glyph.width, y + STRIP)) for y in range(0, glyph.height, STRIP))
    columns = (strip.transpose(Image.Transpose.TRANSPOSE) for strip in strips)
    return b"".join(strip.tobytes("raw", "1;R") for strip in columns)
