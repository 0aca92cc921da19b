"""The sheet format that `snail.ui.sheet` reads."""

import zlib
from collections.abc import Sequence
from itertools import accumulate

import zopfli.zlib
from PIL import Image

STRIP = 16
_PACK_FROM = 64  # bytes a glyph; smaller ones gain too little to be worth the time
_GROUP_BYTES = 1200  # a board needs this much free RAM in one piece, to get any glyph of a group


def from_rows(rows: Sequence[str]) -> Image.Image:
    """Read rows of text in which `#` is ink."""
    dots = bytes(255 * (dot == "#") for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")


def encode(glyphs: Sequence[Image.Image], body: int = 0, quick: int = 0) -> bytes:
    """The first `quick` glyphs can be read one by one. The others are deflated in groups."""
    width, height = glyphs[0].size
    strips = [_strips(glyph) for glyph in glyphs]
    raw, single = (quick, 0) if len(strips[0]) < _PACK_FROM else (0, quick)
    group = min(32, _GROUP_BYTES // len(strips[0]))
    groups = [b"".join(strips[at : at + group]) for at in range(quick, len(strips), group)]
    pieces = [_deflated(piece) for piece in strips[raw:quick] + groups]
    start = bytes((width, height, body or height, raw, single, group)) + b"".join(strips[:raw])
    offsets = accumulate(map(len, pieces), initial=len(start) + 2 * (len(pieces) + 1))
    return start + b"".join(offset.to_bytes(2) for offset in offsets) + b"".join(pieces)


def _deflated(data: bytes) -> bytes:
    strategies = zlib.Z_DEFAULT_STRATEGY, zlib.Z_FILTERED, zlib.Z_FIXED
    packers = [zlib.compressobj(9, wbits=-11, strategy=strategy) for strategy in strategies]
    tightest: bytes = zopfli.zlib.compress(data, numiterations=50)[2:-4]  # less zlib's wrapping
    return min(tightest, *(packer.compress(data) + packer.flush() for packer in packers), key=len)


def _strips(glyph: Image.Image) -> bytes:
    strips = (glyph.crop((0, y, glyph.width, y + STRIP)) for y in range(0, glyph.height, STRIP))
    columns = (strip.transpose(Image.Transpose.TRANSPOSE) for strip in strips)
    return b"".join(strip.tobytes("raw", "1;R") for strip in columns)
