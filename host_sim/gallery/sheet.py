"""Screens laid out side by side, each in a bezel."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from host_sim.player import Player
from host_sim.views.look import tinted

_BEZEL, _GAP = 8, 10


def framed(player: Player, scale: int) -> Image.Image:
    glass = tinted(player.picture, player.rig.panel.lit, scale)
    screen = Image.new("RGBA", (glass.width + 2 * _BEZEL, glass.height + 2 * _BEZEL))
    outline = 0, 0, screen.width - 1, screen.height - 1
    ImageDraw.Draw(screen).rounded_rectangle(outline, _BEZEL, glass.getpixel((0, 0)), "#70757f", 2)
    screen.paste(glass, (_BEZEL, _BEZEL))
    return screen


def arranged(rows: Sequence[Sequence[Image.Image]]) -> Image.Image:
    """Each row is centred, and each screen is centred in its row."""
    widths = [sum(screen.width + _GAP for screen in row) - _GAP for row in rows]
    heights = [max(screen.height for screen in row) for row in rows]
    sheet = Image.new("RGBA", (max(widths), sum(heights) + _GAP * (len(rows) - 1)))
    y = 0
    for row, width, height in zip(rows, widths, heights, strict=True):
        x = (sheet.width - width) // 2
        for screen in row:
            sheet.paste(screen, (x, y + (height - screen.height) // 2))
            x += screen.width + _GAP
        y += height + _GAP
    return sheet
