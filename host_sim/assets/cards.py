"""Draws the card faces. A card is one glyph for its rank, flipped by another for its suit."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from host_sim.assets import fonts
from host_sim.assets.sheet import from_rows

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

# Spades, hearts, diamonds and clubs, at the sizes where only placing each pixel works.
_TINY_PIPS = {
    5: """..#.. ##.## ..#.. .###.
          .###. ##### .###. .###.
          ##### ##### ##### ##.##
          ##### .###. .###. ##.##
          ..#.. ..#.. ..#.. ..#..""",
    7: """...#... .##.##. ...#... ..###..
          ..###.. ####### ..###.. ..###..
          .#####. ####### .#####. ##.#.##
          ####### ####### ####### #######
          ####### .#####. .#####. ##.#.##
          ...#... ..###.. ..###.. ...#...
          ..###.. ...#... ...#... ..###..""",
}


@dataclass(frozen=True)
class Design:
    width: int
    font: str
    inset: int
    """From the card's corner to its index."""
    pip: int
    large_pip: int = 0
    pip_top: int = 0
    """Where the small pip starts, on a card that has a large one too."""


DESIGNS = {
    17: Design(13, "5x8", 2, 5),
    22: Design(15, "6x10", 3, 7),
    32: Design(25, "7x13B", 3, 7, 11, 14),
    42: Design(31, "8x16", 3, 7, 17, 16),
    58: Design(43, "12x24", 4, 11, 23, 23),
    78: Design(55, "12x24", 5, 13, 33, 24),
}
"""By the card's height."""


def sheet(height: int, folder: Path) -> list[Image.Image]:
    """The 13 ranks and the back; the four suits and no suit; and those five for a lit panel."""
    design = DESIGNS[height]
    letters = fonts.read(design.font, folder)
    blank, solid = (Image.new("1", (design.width, height)) for _ in range(2))
    outline = (0, 0, design.width - 1, height - 1), 2 + height // 30
    ImageDraw.Draw(blank).rounded_rectangle(*outline, outline=1)
    ImageDraw.Draw(solid).rounded_rectangle(*outline, fill=1)
    ranks = [_with_rank(blank, design, _rank(rank, letters)) for rank in _RANKS]
    suits = [_suit(height, suit) for suit in range(4)] + [Image.new("1", blank.size)]
    return [*ranks, _back(blank), *suits, *(ImageChops.logical_xor(solid, suit) for suit in suits)]


def _with_rank(blank: Image.Image, design: Design, rank: Image.Image) -> Image.Image:
    card, inset = blank.copy(), design.inset
    index = max(rank.width, design.pip) + 2 * inset if design.large_pip else design.width
    card.paste(1, ((index - rank.width) // 2, inset), rank)
    return card


def _suit(height: int, suit: int) -> Image.Image:
    design = DESIGNS[height]
    card, inset = Image.new("1", (design.width, height)), design.inset
    if design.large_pip:
        card.paste(1, (inset, design.pip_top), _pip(suit, design.pip))
        edge = design.large_pip + inset
        card.paste(1, (card.width - edge, height - edge), _pip(suit, design.large_pip))
    else:
        corner = (design.width - design.pip) // 2, height - inset - design.pip
        card.paste(1, corner, _pip(suit, design.pip))
    return card


def _rank(rank: str, letters: dict[int, Image.Image]) -> Image.Image:
    glyph = letters[ord("O" if rank == "10" else rank)]  # the fonts' zero is slashed or pointed
    glyph = glyph.crop(glyph.getbbox())
    if rank != "10":
        return glyph
    stroke = 1 + (glyph.height > 7) + (glyph.height > 12)
    ten = Image.new("1", (glyph.width + stroke + 1, glyph.height))
    ten.paste(1, (0, 0, stroke, glyph.height))
    ten.paste(glyph, (stroke + 1, 0))
    return ten


def _back(blank: Image.Image) -> Image.Image:
    card = blank.copy()
    inset, mesh = (2, 2) if card.height < 30 else (3, 4)
    for x in range(inset, card.width - inset):
        for y in range(inset, card.height - inset):
            card.putpixel((x, y), int((x + y) % mesh == 0 or (x - y) % mesh == 0))
    if mesh > 2:
        ImageDraw.Draw(card).rectangle((3, 3, card.width - 4, card.height - 4), outline=1)
    return card


def _pip(suit: int, side: int) -> Image.Image:
    if side in _TINY_PIPS:
        return from_rows([line.split()[suit] for line in _TINY_PIPS[side].splitlines()])
    large = Image.new("L", (400, 400))
    pen = ImageDraw.Draw(large)
    if suit == 0:
        pen.polygon((200, 0, 362, 170, 200, 270, 38, 170), 255)
        lobes = [(105, 232, 92), (295, 232, 92)]
    elif suit == 1:
        pen.polygon((200, 405, 372, 195, 200, 110, 28, 195), 255)
        lobes = [(104, 122, 104), (296, 122, 104)]
    elif suit == 2:
        pen.polygon((200, -10, 370, 200, 200, 410, 30, 200), 255)
        lobes = []
    else:
        lobes = [(200, 90, 90), (88, 232, 88), (312, 232, 88), (200, 205, 48)]
    for x, y, radius in lobes:
        pen.circle((x, y), radius, 255)
    if suit in (0, 3):
        pen.polygon((186, 200, 214, 200, 222, 330, 275, 400, 125, 400, 178, 330), 255)
    small = large.resize((side, side), Image.Resampling.BOX)
    return small.convert("1", dither=Image.Dither.NONE)
