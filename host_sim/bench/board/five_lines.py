"""An app with five lines of text: OK replaces all of them, and UP the middle one."""

import snail
from host_sim.bench.board.texts import line

shown = [line(row) for row in range(5)]
count = 0


def key(k: str) -> None:
    global count
    count += 5
    if k == "ok":
        for row in range(5):
            shown[row] = line(count + row)
    elif k == "up":
        shown[2] = line(count + 2)


def draw() -> None:
    for text in shown:
        snail.text(text)
