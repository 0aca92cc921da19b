"""The lines of 20 characters that Snailbox, the stock libraries and the bare sketch all draw."""

FRAMES = 300
"""A frame's cost is an average over so many."""

ALL_ROWS = [0, 1, 2, 3, 4]
MIDDLE_ROW = [2]

_WORDS = "Sphinx_of_black_quartz,_judge_my_vow!_0123456789_"
LINES = [(_WORDS * 2)[at : at + 20] for at in range(len(_WORDS))]


def line(number: int) -> str:
    return LINES[number % len(LINES)]
