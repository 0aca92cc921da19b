"""The sheet format that `snail.ui.sheet` reads."""

from collections.abc import Sequence

from PIL import Image

STRIP = 16


def from_rows(rows: Sequence[str]) -> Image.Image:
    """Read rows of text in which `#` is ink."""
    dots = bytes(255 * (dot == "#") for row in rows for dot in row)
    return Image.frombytes("L", (len(rows[0]), len(rows)), dots).convert("1")


def encode(glyphs: Sequence[Image.Image], body: int = 0) -> bytes:
    """Width, height, body, then each glyph's 16-row strips: a little-endian word per column."""
    width, height = glyphs[0].size
    strips = (
        glyph.crop((0, top, width, top + STRIP)).transpose(Image.Transpose.TRANSPOSE)
        for glyph in glyphs
        for top in range(0, height, STRIP)
    )
    header = bytes((width, height, body or height))
    return header + b"".join(strip.tobytes("raw", "1;R") for strip in strips)
