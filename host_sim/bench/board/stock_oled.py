"""The fastest documented way to put text on an OLED: terminalio, and a manual refresh.

It draws frames of five new lines, then frames of one, then frames that change nothing.
"""

import board
import busio
import displayio
import terminalio
from adafruit_displayio_ssd1306 import SSD1306
from fourwire import FourWire

from host_sim.bench.board.marks import mark
from host_sim.bench.board.texts import ALL_ROWS, FRAMES, MIDDLE_ROW, line

sck, mosi, cs, dc, reset = [getattr(board, f"GP{n}") for n in (18, 19, 17, 20, 21)]
bus = FourWire(busio.SPI(sck, mosi), command=dc, chip_select=cs, reset=reset, baudrate=8_000_000)
display = SSD1306(bus, width=128, height=64, auto_refresh=False)
palette = displayio.Palette(2)
palette[1] = 0xFFFFFF
font = terminalio.FONT
width, height = font.get_bounding_box()[:2]
grid = displayio.TileGrid(
    font.bitmap, pixel_shader=palette, width=21, height=5, tile_width=width, tile_height=height
)
terminal = terminalio.Terminal(grid, font)
display.root_group = group = displayio.Group()
group.append(grid)

for rows in ALL_ROWS, MIDDLE_ROW, []:
    for frame in range(FRAMES + 1):
        mark("tick")
        for row in rows:
            terminal.write(f"\x1b[{row + 1};1H{line(5 * frame + row)}")  # type: ignore[arg-type]
        display.refresh()
        mark("frame")
