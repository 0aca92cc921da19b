"""The lines of 20 characters that both Snailbox and the stock libraries draw."""

_WORDS = "Sphinx_of_black_quartz,_judge_my_vow!_0123456789_"
LINES = [(_WORDS * 2)[at : at + 20] for at in range(len(_WORDS))]


def line(number: int) -> str:
    return LINES[number % len(LINES)]
