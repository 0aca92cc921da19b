"""The fastest documented way to put text on an OLED: terminalio, and a manual refresh.

It draws frames of five new lines, then frames of one, then frames that change nothing.
"""

import board
import busio
from adafruit_displayio_ssd1306 import SSD1306
from fourwire import FourWire

from host_sim.bench.board.marks import mark
from host_sim.bench.board.terminal import put_line, text_group
from host_sim.bench.board.texts import ALL_ROWS, FRAMES, MIDDLE_ROW, line

sck, mosi, cs, dc, reset = [getattr(board, f"GP{n}") for n in (18, 19, 17, 20, 21)]
bus = FourWire(busio.SPI(sck, mosi), command=dc, chip_select=cs, reset=reset, baudrate=8_000_000)
display = SSD1306(bus, width=128, height=64, auto_refresh=False)
display.root_group = text_group

for rows in ALL_ROWS, MIDDLE_ROW, []:
    for frame in range(FRAMES + 1):
        mark("tick")
        for row in rows:
            put_line(row, line(5 * frame + row))
        display.refresh()
        mark("frame")
