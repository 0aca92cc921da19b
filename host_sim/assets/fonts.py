"""Converts X11 bitmap fonts, and draws the symbols that the firmware adds to them."""

import unicodedata
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from host_sim.errors import UserError
from snail.ui.sheet import SYMBOLS

Cells = dict[int, Image.Image]
"""Glyphs of one size, by their code points."""

CHARACTERS = (
    "".join(map(chr, range(32, 127)))
    + SYMBOLS.ljust(33, SYMBOLS[0])
    + "".join(map(chr, [*range(0xA0, 0x180), *range(0x380, 0x3D0), *range(0x400, 0x460)]))
)
"""What a font holds, in its order."""
ENGLISH = CHARACTERS.index("…") + 1
"""How many glyphs, from the first, the firmware's own screens and English text are made of."""

SOURCES = {
    **{name: name for name in ("5x8", "6x10", "7x13", "7x13B")},
    **{size: f"spleen-{size}" for size in ("6x12", "8x16", "12x24", "16x32", "32x64")},
}
"""Our name for each font, and its name in Debian's xfonts-base or fonts-spleen."""

# Terminus has the letters that Spleen lacks, and at these sizes much the same proportions.
_TERMINUS = {"6x12": "12n", "8x16": "16b", "12x24": "24b", "16x32": "32b"}
# Spleen's large sizes are lighter than its 8x16, which would make a title fainter than its text.
_EMBOLDEN = {"12x24": 1, "16x32": 1, "32x64": 2}
_PACKAGES = "xfonts-{base,75dpi,100dpi,terminus}, fonts-spleen and fonts-liberation2"


def installed(path: Path) -> Path:
    if not path.exists():
        raise UserError(f"{path} is missing. Install Debian's {_PACKAGES}.")
    return path


def _cells(path: Path, width: int, height: int) -> Cells:
    """Those of CHARACTERS that a bitmap font has."""
    font = ImageFont.truetype(installed(path), height, layout_engine=ImageFont.Layout.BASIC)

    def drawn(character: str) -> Image.Image:
        cell = Image.new("1", (width, height))
        ImageDraw.Draw(cell).text((0, 0), character, 1, font)
        return cell

    missing = drawn("\uffff")
    cells = {ord(character): drawn(character) for character in CHARACTERS}
    return {
        code: cell
        for code, cell in cells.items()
        if code < 256 or cell != missing and cell.getbbox()
    }


def _size(name: str) -> tuple[int, int]:
    width, height = name.rstrip("B").split("x")
    return int(width), int(height)


def read(name: str, folder: Path) -> Cells:
    """The glyphs of one of SOURCES. `folder` is the system's folder of fonts."""
    cells = _cells(folder / f"X11/misc/{SOURCES[name]}.pcf.gz", *_size(name))
    for cell in cells.values():
        ink = cell.copy()
        for extra in range(_EMBOLDEN.get(name, 0)):
            cell.paste(1, (1 + extra, 0), ink)
    if not SOURCES[name].startswith("spleen"):
        _square_the_dots(cells)
    return cells


def _terminus(name: str, folder: Path, like: Image.Image) -> Cells:
    """Terminus at the size of one of our fonts, on the baseline of its capital `like`."""
    width, height = _size(name)
    cells = _cells(folder / f"X11/misc/ter-u{_TERMINUS[name]}_unicode.pcf.gz", width, height)
    _print_the_i(cells)
    if name == "12x24":
        cells = {code: _heavier(cell) for code, cell in cells.items()}
    baseline = _bounds(cells[ord("H")])[3]
    down = _bounds(like)[3] - baseline
    return {code: _moved(cell, 0, max(down, -_bounds(cell)[1])) for code, cell in cells.items()}


def _bounds(cell: Image.Image) -> tuple[int, int, int, int]:
    return cell.getbbox() or (0, 0, 0, 0)


def _moved(cell: Image.Image, dx: int, dy: int) -> Image.Image:
    return cell.crop((-dx, -dy, cell.width - dx, cell.height - dy))


def _heavier(cell: Image.Image) -> Image.Image:
    """Each stroke a pixel wider, except where that would close a gap or touch the next letter."""
    closing = ImageChops.logical_and(_moved(cell, 1, 0), _moved(cell, -1, 0))
    added = ImageChops.logical_xor(_moved(cell, 1, 0), closing)
    added.paste(0, (cell.width - 1, 0, cell.width, cell.height))
    return ImageChops.logical_or(cell, added)


def _print_the_i(cells: Cells) -> None:
    """Terminus draws the Cyrillic и as it is handwritten, which looks like a Latin u."""
    written = cells[ord("и")]
    left, top, right, bottom = _bounds(cells[ord("н")])
    stem = _bounds(cells[ord("н")].crop((left, top, (left + right) // 2, top + 1)))[2]
    printed = Image.new("1", written.size)
    pen = ImageDraw.Draw(printed)
    for x in left, right - stem:
        pen.rectangle((x, top, x + stem - 1, bottom - 1), 1)
    for y in range(stem):
        pen.line((left + stem - 1, bottom - 1 - y, right - stem, top + stem - 1 - y), 1)
    for letter in "ийѝ":
        accent = ImageChops.logical_xor(cells[ord(letter)], written)
        cells[ord(letter)] = ImageChops.logical_or(printed, accent)


def _add_from(donor: Cells, cells: Cells) -> None:
    """Fill the gaps in `cells`. An accented Latin letter takes only its accent from the donor."""
    for code, cell in donor.items():
        if code in cells:
            continue
        base = ord(unicodedata.normalize("NFD", chr(code))[0])
        cells[code] = cell
        if base < 127:
            accent = ImageChops.logical_xor(cell, donor[base])
            _, top, _, bottom = _bounds(donor[base])
            if not accent.crop((0, top, cell.width, bottom)).getbbox():
                cells[code] = ImageChops.logical_or(accent, cells[base])


def _add_graves(cells: Cells) -> None:
    """Some of the X11 fonts lack Macedonian's letters with a grave accent."""
    for lacking, latin in zip("Ѐѐ", "Èè", strict=True):
        cells.setdefault(ord(lacking), cells[ord(latin)])
    for lacking, short in zip("Ѝѝ", "Йй", strict=True):
        cell = cells[ord(short)].copy()
        above = 0, 0, cell.width, _bounds(cells[ord("e")])[1] - (1 if short == "й" else 2)
        cell.paste(cells[ord("è" if short == "й" else "È")].crop(above))
        cells.setdefault(ord(lacking), cell)


def _square_the_dots(cells: Cells) -> None:
    """The X11 fonts draw a full stop as a small cross, which reads as a plus sign."""
    _, top, _, baseline = _bounds(cells[ord("x")])
    size = cells[ord("x")].size
    x = (size[0] - 3) // 2
    for character, tops in (".", [baseline - 2]), (":", [top - (size[1] < 10), baseline - 2]):
        cell = cells[ord(character)] = Image.new("1", size)
        for y in tops:
            cell.paste(1, (x, y, x + 2, y + 2))


def sheet(name: str, folder: Path) -> list[Image.Image]:
    """A glyph for each of CHARACTERS. The largest font stops after Latin-1, to save 11 KB."""
    characters = CHARACTERS[: 256 - 32] if name == "32x64" else CHARACTERS
    cells = read(name, folder)
    capital = cells[ord("H")]
    if name in _TERMINUS:
        _add_from(_terminus(name, folder, capital), cells)
    elif name != "32x64":
        _add_graves(cells)
    for comma, cedilla in zip("ȘșȚț", "ŞşŢţ", strict=True):
        cells.setdefault(ord(comma), cells[ord(cedilla)])
    cells |= dict(zip(map(ord, SYMBOLS), symbols(capital), strict=False))
    return [cells.get(ord(character), cells[ord("□")]) for character in characters]


def symbols(capital: Image.Image) -> list[Image.Image]:
    """The box, the arrows left, up, right and down, and the ellipsis."""
    _, top, _, bottom = _bounds(capital)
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
    return [box, *map(placed, arrows), dots]


def body(glyphs: list[Image.Image]) -> int:
    """The height in which a capital letter is centred."""
    _, top, _, bottom = _bounds(glyphs[ord("H") - 32])
    return top + bottom
