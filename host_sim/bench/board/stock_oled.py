"""The usual way on an OLED: 8 frames of five new labels, 8 of one changed, 8 of no change."""

import board
import busio
import displayio
import terminalio
from adafruit_display_text.label import Label  # type: ignore[import-untyped, unused-ignore]
from adafruit_displayio_ssd1306 import SSD1306
from fourwire import FourWire

from host_sim.bench.board.marks import mark
from host_sim.bench.board.texts import line

sck, mosi, cs, dc, reset = [getattr(board, f"GP{n}") for n in (18, 19, 17, 20, 21)]
bus = FourWire(busio.SPI(sck, mosi), command=dc, chip_select=cs, reset=reset, baudrate=8_000_000)
display = SSD1306(bus, width=128, height=64, auto_refresh=False)
display.root_group = group = displayio.Group()
display.refresh()
labels: list[Label] = []

for frame in range(24):
    mark("key")
    if frame < 8:
        while labels:
            group.remove(labels.pop())
        for row in range(5):
            labels.append(Label(terminalio.FONT, text=line(5 * frame + row), y=6 + 12 * row))
            group.append(labels[row])
    elif frame < 16:
        labels[2].text = line(5 * frame + 2)
    display.refresh()
    mark("frame")
