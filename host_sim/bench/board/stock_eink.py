"""The usual way on e-ink: frames of five lines by adafruit_epd's fill, text and display."""

import board
import busio
from adafruit_epd.ssd1680 import Adafruit_SSD1680
from digitalio import DigitalInOut

from host_sim.bench.board.marks import mark
from host_sim.bench.board.texts import line

spi = busio.SPI(*[getattr(board, f"GP{n}") for n in (18, 19)])
cs, dc, reset, busy = [DigitalInOut(getattr(board, f"GP{n}")) for n in (17, 20, 21, 22)]
display = Adafruit_SSD1680(
    128, 296, spi, cs_pin=cs, dc_pin=dc, sramcs_pin=None, rst_pin=reset, busy_pin=busy
)
display.rotation = 1

for frame in range(3):
    mark("key")
    display.fill(display.WHITE)
    for row in range(5):
        display.text(line(5 * frame + row), 0, 12 * row, display.BLACK)
    display.display()
    mark("frame")
