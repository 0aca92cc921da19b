# name: Template
# icon: dice
"""Roll a die, and count the sixes. Change anything: the simulator reloads when you save."""

import random

import snail

face = 0
rolls = 0
sixes = 0


def start() -> None:
    """Runs once, when the app opens."""
    global sixes
    blob = snail.load()
    sixes = int(blob) if blob and check(blob) else 0
    snail.hint(ok="roll", back="menu")


def key(k: str) -> None:
    """Runs for each press of "up", "down", "left", "right", "ok" or "back"."""
    global face, rolls, sixes
    if k == "ok":
        face = random.randint(1, 6)
        rolls += 1
        if face == 6:
            sixes += 1
            snail.save(str(sixes))


def draw() -> None:
    """Describes the screen from the top down. Snailbox fits it to the panel."""
    snail.status(f"Rolls {rolls}", f"Sixes {sixes}")
    snail.center(True)
    snail.big(str(face) if rolls else "?")


def check(blob: str) -> bool:
    """Whether a save is sound. `snail lint` asks this too, after every step."""
    return all(letter in "0123456789" for letter in blob)
