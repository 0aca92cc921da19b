"""Five lines in terminalio's grid, which is quicker than any adafruit_display_text label."""

import displayio
import terminalio

palette = displayio.Palette(2)
palette[1] = 0xFFFFFF
font = terminalio.FONT
width, height = font.get_bounding_box()[:2]
grid = displayio.TileGrid(
    font.bitmap, pixel_shader=palette, width=21, height=5, tile_width=width, tile_height=height
)
terminal = terminalio.Terminal(grid, font)
text_group = displayio.Group()
text_group.append(grid)


def put_line(row: int, text: str) -> None:
    terminal.write(f"\x1b[{row + 1};1H{text}")  # type: ignore[arg-type]
