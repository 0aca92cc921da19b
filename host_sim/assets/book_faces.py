"""Makes the proportional faces that books are set in.

Their Latin letters come from X11's bitmap fonts, which were drawn for each size. Those have no
Cyrillic and little Greek, so these are rendered from an outline font of the same style.
"""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

import freetype
from PIL import Image

from host_sim.assets import fonts

_ROOM = 32  # around the origin of a glyph while it is drawn
_RENDER = freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT


@dataclass(frozen=True)
class Face:
    bitmap: str
    outline: str
    outline_size: int
    """The pixels to the em at which the outline's small letters are as tall as the bitmap's."""
    baseline: int
    space: int
    """The narrowest that a space gets. The firmware widens it."""


FACES = {
    11: Face("75dpi/helvR10", "Sans", 10, 9, 2),
    13: Face("75dpi/timR12", "Serif", 13, 10, 2),
    16: Face("75dpi/ncenR14", "Serif", 16, 13, 3),
    21: Face("100dpi/timR14", "Serif", 19, 16, 4),
}
"""By the height of a line."""
HEIGHTS = (9, *FACES)
"""No outline is legible in 9 pixels, so that face is the 5x8 font, set proportionally."""


def sheet(height: int, folder: Path) -> list[Image.Image]:
    """The glyphs in cells of one width. Each starts with a column that holds its own width."""
    if height in FACES:
        glyphs = _glyphs(FACES[height], height, folder)
    else:
        trimmed = [_trimmed(cell, height) for cell in fonts.sheet("5x8", folder)]
        glyphs = dict(zip(fonts.CHARACTERS, trimmed, strict=True))
    widest = max(glyph.width for glyph in glyphs.values())
    cells = []
    for letter in fonts.CHARACTERS:
        glyph = glyphs[letter if unicodedata.category(letter) != "Cn" else "□"]
        cell = Image.new("1", (1 + widest, height))
        cell.paste(glyph, (1, 0))
        for bit in range(glyph.width.bit_length()):
            cell.putpixel((0, bit), glyph.width >> bit & 1)
        cells.append(cell)
    return cells


def _trimmed(cell: Image.Image, height: int) -> Image.Image:
    left, _, right, _ = cell.getbbox() or (0, 0, 1, 0)
    return cell.crop((left, 0, right + 1, height))


def _glyphs(face: Face, height: int, folder: Path) -> dict[str, Image.Image]:
    bitmap = freetype.Face(str(fonts.installed(folder / f"X11/{face.bitmap}.pcf.gz")))
    bitmap.select_size(0)
    path = folder / f"truetype/liberation2/Liberation{face.outline}-Regular.ttf"
    outline = freetype.Face(str(fonts.installed(path)))
    outline.set_pixel_sizes(0, face.outline_size)
    glyphs = {}
    for letter in fonts.CHARACTERS:
        is_drawn = bitmap.get_char_index(letter) and not "\u0380" <= letter < "\u0500"
        font = bitmap if is_drawn else outline
        font.load_char(letter, _RENDER)
        page = _page(font.glyph)
        top = _ROOM - face.baseline
        _squeeze(page, top, top + height)
        ink = page.getbbox()
        left, right = (ink[0], ink[2] + 1) if ink else (0, face.space)
        # A drawn glyph keeps its own spacing, but for ink that would reach into a neighbour.
        if ink and is_drawn:
            left, right = min(left, _ROOM), max(ink[2], _ROOM + (font.glyph.advance.x >> 6))
        glyphs[letter] = page.crop((left, top, right, top + height))
    return glyphs | dict(zip("□◀▲▶▼", fonts.symbols(glyphs["T"]), strict=False))


def _page(glyph: freetype.GlyphSlot) -> Image.Image:
    page, dots = Image.new("1", (2 * _ROOM, 2 * _ROOM)), glyph.bitmap
    if dots.rows and dots.width:
        size = dots.width, dots.rows
        ink = Image.frombytes("1", size, bytes(dots.buffer), "raw", "1", dots.pitch)
        page.paste(ink, (_ROOM + glyph.bitmap_left, _ROOM - glyph.bitmap_top))
    return page


def _squeeze(page: Image.Image, top: int, bottom: int) -> None:
    """Bring a tall accent or a long tail between two rows, by leaving out rows that repeat."""
    for step, limit in (1, top), (-1, bottom - 1):
        while ink := page.getbbox():
            edge = ink[1] if step > 0 else ink[3] - 1
            if step * edge >= step * limit:
                break
            rows = [page.crop((0, y, page.width, y + 1)) for y in range(page.height)]
            candidates = range(edge, _ROOM - (step > 0), step)
            repeated = [y for y in candidates if rows[y] == rows[y + step]]
            blank = [y for y in candidates if not rows[y].getbbox()]
            dropped = [*repeated, *blank, edge][0]
            for y in range(edge, dropped + step, step):
                page.paste(rows[y - step], (0, y))
