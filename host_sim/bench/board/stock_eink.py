"""The fastest documented way to put text on e-ink: terminalio, on displayio's e-paper driver.

It draws frames of five new lines. The commands are the SSD1680's, as a driver library gives them.
"""

import time

import board
import busio
from epaperdisplay import EPaperDisplay
from fourwire import FourWire

from host_sim.bench.board.marks import mark
from host_sim.bench.board.terminal import put_line, text_group
from host_sim.bench.board.texts import ALL_ROWS, line

START = (
    b"\x12\x80\x14"  # reset, and wait 20 ms
    b"\x01\x03\x27\x01\x00"  # 296 gates
    b"\x11\x01\x03"  # both addresses count up
    b"\x21\x02\x00\x80"  # the sources that the panel is bonded to
    b"\x22\x01\xf7"  # a full refresh
)

sck, mosi, cs, dc, reset, busy = [getattr(board, f"GP{n}") for n in (18, 19, 17, 20, 21, 22)]
bus = FourWire(busio.SPI(sck, mosi), command=dc, chip_select=cs, reset=reset, baudrate=4_000_000)
display = EPaperDisplay(
    bus,
    START,
    b"",
    width=296,
    height=128,
    ram_width=176,
    ram_height=296,
    rotation=90,
    set_column_window_command=0x44,
    set_row_window_command=0x45,
    set_current_column_command=0x4E,
    set_current_row_command=0x4F,
    write_black_ram_command=0x24,
    refresh_display_command=0x20,
    busy_pin=busy,
    seconds_per_frame=0,
    address_little_endian=True,
)
display.root_group = text_group

for frame in range(4):
    mark("key")
    for row in ALL_ROWS:
        put_line(row, line(5 * frame + row))
    display.refresh()
    mark("frame")
    while display.busy:
        time.sleep(0.1)
