# name: 2048
# icon: tiles
"""Slide the tiles. Two of a kind merge into their sum: make 2048, then see how far you get."""

import random

import snail

SIDE = 4
GOAL = 2048
POWERS = ".123456789abcdefgh"  # in a save, each tile is one of these: 2 to the power of its place

# The cells of each line, starting at the wall that its tiles slide to.
ROWS = [[y * SIDE + x for x in range(SIDE)] for y in range(SIDE)]
COLUMNS = [[y * SIDE + x for y in range(SIDE)] for x in range(SIDE)]
LINES = {
    "left": ROWS,
    "right": [row[::-1] for row in ROWS],
    "up": COLUMNS,
    "down": [column[::-1] for column in COLUMNS],
}
TILES = [0] + [1 << power for power in range(1, len(POWERS))]

# What is saved. The tiles go row by row, and 0 is an empty cell.
tiles: list[int] = []
score = 0
best = 0

phase = "play"  # or "menu", "won" or "stuck"
choice = 0
before: tuple[list[int], int] | None = None  # the tiles and the score, one move ago
field = snail.grid(SIDE, SIDE, digits=4)


# The rules


def slid(line: list[int]) -> tuple[list[int], int]:
    """A line slid towards its start, and the points for that. No tile merges twice."""
    waiting = [tile for tile in line if tile]
    result = []
    points = 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile and tile < TILES[-1]:
            tile += waiting.pop(0)
            points += tile
        result.append(tile)
    return result + [0] * (SIDE - len(result)), points


def moved(direction: str) -> tuple[list[int], int]:
    """All the tiles after a move, and the points for it."""
    after = tiles[:]
    points = 0
    for cells in LINES[direction]:
        line, gained = slid([tiles[cell] for cell in cells])
        points += gained
        for cell, tile in zip(cells, line):
            after[cell] = tile
    return after, points


def is_stuck() -> bool:
    return 0 not in tiles and moved("left")[0] == tiles == moved("up")[0]


# The moves


def add_tile() -> None:
    empty = [cell for cell, tile in enumerate(tiles) if not tile]
    tiles[random.choice(empty)] = 2 if random.randrange(10) else 4


def new_game() -> None:
    global tiles, score, before
    tiles, score, before = [0] * (SIDE * SIDE), 0, None
    add_tile()
    add_tile()
    changed()


def slide(direction: str) -> None:
    global tiles, score, best, before, phase
    after, points = moved(direction)
    if after == tiles:
        return
    won = max(tiles) < GOAL <= max(after)
    before = tiles, score
    tiles = after
    score += points
    best = max(best, score)
    add_tile()
    changed()
    if won:
        phase = "won"


def undo() -> None:
    global tiles, score, before
    if before:
        tiles, score = before
        before = None
    changed()


def changed() -> None:
    for cell, tile in enumerate(tiles):
        field[cell % SIDE, cell // SIDE] = tile or None
    carry_on()
    save()


def carry_on() -> None:
    global phase
    phase = "stuck" if is_stuck() else "play"


def menu() -> list[str]:
    return ["Undo" if before else "Play on", "New game"]


# The save


def save() -> None:
    snail.save(f"{best} {score} " + "".join([POWERS[TILES.index(tile)] for tile in tiles]))


def parse(blob: str) -> tuple[int, int, list[int]] | None:
    """The best score, the score and the tiles of a save, if it is whole."""
    words = blob.split()
    if len(words) != 3 or any(len(word) > 7 or word.strip("0123456789") for word in words[:2]):
        return None
    if len(words[2]) != SIDE * SIDE or words[2].strip(POWERS) or not words[2].strip("."):
        return None
    return int(words[0]), int(words[1]), [TILES[POWERS.index(power)] for power in words[2]]


def check(blob: str) -> bool:
    """For `snail lint`: a save always holds a whole board."""
    return blob == "" or parse(blob) is not None


# The hooks


def start() -> None:
    global best, score, tiles
    snail.ink("fast")
    saved = parse(snail.load())
    if saved:
        best, score, tiles = saved
        changed()
    else:
        new_game()


def key(k: str) -> bool:
    global phase, choice
    if phase == "play":
        if k in LINES:
            slide(k)
        elif k == "ok":
            phase, choice = "menu", 0
    elif phase == "menu":
        if k in ("up", "down"):
            choice = 1 if k == "down" else 0
        elif k == "ok" and choice:
            new_game()
        elif k == "ok":
            undo()
        elif k == "back":
            carry_on()
            return True
    elif k == "ok" and phase == "won":
        carry_on()
    elif k == "ok":
        new_game()
    return False


def draw() -> None:
    snail.status(f"{score} pts", f"Best {best}")
    snail.board(field)
    if phase == "play":
        snail.hint(ok="menu", up="slide", down="slide", left="slide", right="slide")
        return
    snail.box()
    if phase == "menu":
        for at, label in enumerate(menu()):
            snail.row(label, at == choice)
        snail.hint(ok="choose", back="close")
    elif phase == "won":
        snail.title(f"{GOAL}!")
        snail.hint(ok="play on")
    else:
        snail.title("No moves")
        snail.hint(ok="new game")
