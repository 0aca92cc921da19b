"""Times `Panel.show` on the board's own colour screen, and prints each time after its row's name.

The panel is told each time that the whole frame has changed.
"""

import gc
import time

room = [None] * 35_000  # it grows the heap in one piece, as code.py does
room.clear()
room += [None] * 8

from snail.hardware import device  # noqa: E402
from snail.ui import sheet  # noqa: E402
from snail.ui.canvas import Canvas, Frame  # noqa: E402

panel = device.start().panel
frame = Frame(panel.width, panel.height)
whole = dict.fromkeys(range(len(frame.bands)), (0, panel.width))
font = sheet.font("8x16")
WORDS = "The quick brown fox jumps over the lazy dog, and 25 more follow it. " * 2


def text(canvas: Canvas, step: int) -> None:
    """A full page."""
    for line, y in enumerate(range(3, panel.height - 16, 18)):
        start = (5 * line + step) % 60
        font.paint(canvas, font.mark(8, y, WORDS[start : start + 28]), 8, y)


def game(canvas: Canvas, step: int) -> None:
    """Bricks that scroll by under an empty sky: the ground, and two ledges."""
    for top, length in (100, 5), (148, 7), (192, 16), (208, 16), (224, 16):
        for brick in range(length):
            canvas.fill((16 * brick + top - 3 * step) % 256 - 16, top, 15, 15)


def flash(canvas: Canvas, step: int) -> None:
    """The game, and its negative in every other frame, so that every pixel changes."""
    game(canvas, step)
    if step % 2:
        canvas.fill(0, 0, panel.width, panel.height)


for row, paint in ("lcd-text", text), ("lcd-game", game), ("lcd-all", flash):
    for step in range(6):
        for top in range(0, panel.height, 16):
            canvas = Canvas(0, top, panel.width, top + 16)
            paint(canvas, step)
            frame.put(canvas)
        gc.collect()
        began = time.monotonic_ns()
        panel.show(frame.bands, whole, False, True)
        if step:  # the first follows another kind of picture
            print(row, (time.monotonic_ns() - began) / 1e6)
print("done")
time.sleep(1000)
