"""Converts X11 bitmap fonts, and draws the symbols that the firmware adds to them."""

import gzip
import io
from pathlib import Path

from PIL import Image, ImageDraw, PcfFontFile

from host_sim.errors import UserError

SOURCES = {
    **{name: name for name in ("5x8", "6x10", "7x13", "7x13B")},
    **{size: f"spleen-{size}" for size in ("6x12", "8x16", "12x24", "16x32", "32x64")},
}
"""Our name for each font, and its name in Debian's xfonts-base or fonts-spleen."""

# Spleen's large sizes are lighter than its 8x16, which would make a title fainter than its text.
_EMBOLDEN = {"12x24": 1, "16x32": 1, "32x64": 2}


def read(name: str, folder: Path) -> dict[int, Image.Image]:
    """Every Latin-1 glyph of a font, each in a cell of the same size."""
    path = folder / f"{SOURCES[name]}.pcf.gz"
    if not path.exists():
        raise UserError(f"{path} is missing. Install Debian's xfonts-base and fonts-spleen.")
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(path.read_bytes())))
    found = {code: glyph for code, glyph in enumerate(font.glyph) if glyph}
    ascent = max(-box[1] for _, box, _, _ in found.values())
    width, height = (int(side) for side in name.rstrip("B").split("x"))
    cells = {}
    for code, (_, box, _, ink) in found.items():
        cell = cells[code] = Image.new("1", (width, height))
        cell.paste(ink, (box[0], ascent + box[1]))
        for extra in range(_EMBOLDEN.get(name, 0)):
            cell.paste(1, (box[0] + 1 + extra, ascent + box[1]), ink)
    if not SOURCES[name].startswith("spleen"):
        _square_the_dots(cells)
    return cells


def _square_the_dots(cells: dict[int, Image.Image]) -> None:
    """The X11 fonts draw a full stop as a small cross, which reads as a plus sign."""
    _, top, _, baseline = cells[ord("x")].getbbox() or (0, 0, 0, 0)
    size = cells[ord("x")].size
    x = (size[0] - 3) // 2
    for character, tops in (".", [baseline - 2]), (":", [top - (size[1] < 10), baseline - 2]):
        cell = cells[ord(character)] = Image.new("1", size)
        for y in tops:
            cell.paste(1, (x, y, x + 2, y + 2))


def sheet(name: str, folder: Path) -> list[Image.Image]:
    """The glyphs for codes 32 to 255, with our symbols from 127 on."""
    cells = read(name, folder)
    symbols = _symbols(cells[ord("H")])
    cells |= dict.fromkeys(range(127, 160), symbols[0]) | dict(enumerate(symbols, 127))
    return [cells[code] for code in range(32, 256)]


def _symbols(capital: Image.Image) -> list[Image.Image]:
    """The box, the arrows left, up, right and down, a spare code and the ellipsis."""
    _, top, _, bottom = capital.getbbox() or (0, 0, 0, 0)
    side = capital.width - 1 + capital.width % 2  # odd, so that an arrow has a tip
    middle, stroke = side // 2, max(1, capital.width // 6)

    def placed(shape: Image.Image) -> Image.Image:
        cell = Image.new("1", capital.size)
        cell.paste(shape, (0, (top + bottom - side + 1) // 2))
        return cell

    box = Image.new("1", capital.size)
    ImageDraw.Draw(box).rectangle((0, top, capital.width - 2, bottom - 1), None, 1, stroke)

    up = Image.new("1", (side, side))
    for row in range(middle + 1):
        y = (side - middle) // 2 + row
        ImageDraw.Draw(up).line((middle - row, y, middle + row, y), 1)

    dots = Image.new("1", capital.size)
    for x in (0, (side - stroke) // 2, side - stroke):
        dots.paste(1, (x, bottom - stroke, x + stroke, bottom))

    arrows = [up.rotate(angle) for angle in (90, 0, 270, 180)]
    return [box, *map(placed, arrows), box, dots]


def body(glyphs: list[Image.Image]) -> int:
    """The height in which a capital letter is centred."""
    _, top, _, bottom = glyphs[ord("H") - 32].getbbox() or (0, 0, 0, 0)
    return top + bottom
