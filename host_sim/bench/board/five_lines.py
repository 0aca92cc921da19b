"""An app with five lines of text.

OK replaces all five. DOWN does so at every tick, as fast as ticks can come, and UP does that to
the middle line only. Any other key stops the ticks.
"""

import snail
from host_sim.bench.board.texts import ALL_ROWS, MIDDLE_ROW, line

shown = [line(row) for row in ALL_ROWS]
changing = ALL_ROWS
count = 0


def tick() -> None:
    global count
    count += 5
    for row in changing:
        shown[row] = line(count + row)


def key(k: str) -> None:
    global changing
    changing = MIDDLE_ROW if k == "up" else ALL_ROWS
    snail.every(1 if k in ("up", "down") else 0)
    if k == "ok":
        tick()


def draw() -> None:
    for text in shown:
        snail.text(text)
