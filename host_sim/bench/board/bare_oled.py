"""The least work that puts centred text on an OLED, with no library and no layout.

Each line lies on one of the controller's pages of eight rows, so its glyphs are only joined and
sent. It draws frames of five new lines, then frames of one, then frames that change nothing.
"""

import board
import busio
from digitalio import DigitalInOut

from host_sim.bench.board.marks import mark
from host_sim.bench.board.texts import ALL_ROWS, FRAMES, MIDDLE_ROW, line

spi = busio.SPI(*[getattr(board, f"GP{n}") for n in (18, 19)])
spi.try_lock()
spi.configure(baudrate=8_000_000)
cs, dc, reset = [DigitalInOut(getattr(board, f"GP{n}")) for n in (17, 20, 21)]
for pin in cs, dc, reset:
    pin.switch_to_output(True)
with open("font5x8.bin", "rb") as font:  # noqa: PTH123
    glyphs = [font.read(5) + b"\0" for _ in range(128)]


def send(data: bytes, is_picture: bool) -> None:
    dc.value = is_picture
    cs.value = False
    spi.write(data)
    cs.value = True


send(b"\x20\x00\xa1\xc8\x8d\x14\xaf", False)  # horizontal addressing, upright, power on
send(bytes(1024), True)

for rows in ALL_ROWS, MIDDLE_ROW, []:
    for frame in range(FRAMES + 1):
        mark("tick")
        for row in rows:
            strip = b"".join([glyphs[code] for code in line(5 * frame + row).encode()])
            margin = bytes((128 - len(strip)) // 2)
            send(bytes((0x21, 0, 127, 0x22, row + 1, row + 1)), False)
            send(margin + strip + margin, True)
        mark("frame")
