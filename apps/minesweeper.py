# name: Minesweeper
# icon: mine
"""Dig up every cell that hides no mine. A number counts the mines in the eight cells around it."""

import random

import snail

LEVELS = ("Easy", "Normal", "Hard")
OPTIONS = {"Level": LEVELS}
ABOUT = "OK flags\nOK twice digs"
MINES_PER_100 = (12, 16, 21)
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
DOUBLE_PRESS_MS = 500 + 3 * snail.ok_delay

TITLE = """
........#........
........#........
..#...#####...#..
...###########...
...###########...
...##..#######...
..###..########..
..#############..
#################
..#############..
..#############..
...###########...
...###########...
...###########...
..#...#####...#..
........#........
........#........
"""
field = snail.grid(digits=1)
GROUND = (".......", "...#...", ".......")
FLAG, MINE = field.tiles(
    """
......... ....#....
.###..... .#.###.#.
.#####... ..#####..
.#######. .##.####.
.#####... #########
.###..... .#######.
.#....... ..#####..
.#....... .#.###.#.
.#....... ....#....
""",
    """
.............. ......##......
..####........ ......##......
..######...... ..#.######.#..
..########.... ...########...
..###########. ..##..######..
..###########. ..##..######..
..########.... ##############
..######...... ##############
..####........ ..##########..
..##.......... ..##########..
..##.......... ...########...
..##.......... ..#.######.#..
.#####........ ......##......
.............. ......##......
""",
)

# A cell is one letter, here and in the save. A capital has a mine under it.
COVERED, FLAGGED, DUG = "c", "f", "d"
cells: "list[str]" = []  # row by row
cursor = 0
earlier_seconds = 0  # played before the app was opened; -1 if release 1.0.0 did not count them
flagged_at = -DOUBLE_PRESS_MS


def around(cell: int) -> "list[int]":
    """A cell and its neighbours."""
    y, x = divmod(cell, field.columns)
    across = range(max(0, x - 1), min(field.columns, x + 2))
    down = range(max(0, y - 1), min(field.rows, y + 2))
    return [row * field.columns + column for row in down for column in across]


def among(near: "list[int]", letters: str) -> "list[int]":
    return [cell for cell in near if cells[cell] in letters]


def mines() -> int:
    return cells.count("C") + cells.count("F") or len(cells) * MINES_PER_100[level] // 100


def seconds() -> int:
    return -1 if earlier_seconds < 0 else earlier_seconds + 1 + game.ms // 1000


def new_game() -> None:
    global field, cells, level, earlier_seconds
    field = snail.grid(digits=1)
    cells = [COVERED] * (field.columns * field.rows)
    level, earlier_seconds = LEVELS.index(game.options["Level"]), 0
    show_all(field.rows // 2 * field.columns + field.columns // 2)


def key(k: str) -> None:
    global flagged_at
    is_second, flagged_at = snail.now() - flagged_at < DOUBLE_PRESS_MS, -DOUBLE_PRESS_MS
    if k in STEPS:
        x, y = cursor % field.columns + STEPS[k][0], cursor // field.columns + STEPS[k][1]
        point_at(y % field.rows * field.columns + x % field.columns)
    elif k == "ok":
        if DUG not in cells:
            dig_first()
        elif cells[cursor] == DUG:
            settle_neighbours()
        elif is_second:
            flag(cursor)  # take back the first press
            dig([cursor])
        else:
            flag(cursor)
            flagged_at = snail.now() if cells[cursor] in "fF" else flagged_at
    if k not in STEPS:
        stop()


def dig_first() -> None:
    """Lay the mines, none at or beside the cursor, so that the first dig opens some ground."""
    spared = around(cursor)
    places = [cell for cell in range(len(cells)) if cell not in spared]
    for _ in range(mines()):
        cells[places.pop(random.randrange(len(places)))] = "C"
    dig([cursor])


def settle_neighbours() -> None:
    """A number that has its flags digs the cells round it. One with no cell to spare flags them."""
    near = around(cursor)
    number, flags, covered = len(among(near, "CF")), len(among(near, "fF")), among(near, "cC")
    if flags == number:
        dig(covered)
    elif flags + len(covered) == number:
        for cell in covered:
            flag(cell)


def flag(cell: int) -> None:
    cells[cell] = "fcFC"["cfCF".index(cells[cell])]
    show(cell)
    snail.tone(1400, 20)


def dig(waiting: "list[int]") -> None:
    for cell in among(waiting, "C"):
        snail.play("boom:d=32,o=3,b=120:g,d,f,c,e,8c")
        game.over("You dug a mine.", "Boom!")
        show_all(cell)
        return
    snail.tone(500, 20)
    while waiting:
        cell = waiting.pop()
        if cells[cell] == COVERED:
            cells[cell] = DUG
            if show(cell) is GROUND:
                waiting += among(around(cell), COVERED)
    if COVERED not in cells and FLAGGED not in cells:
        wins[level] += 1
        game.score = seconds()
        snail.play("win:d=16,o=5,b=140:c,e,g,8c6,g,4c6")
        game.over(f"{LEVELS[level]} win {wins[level]}", "Cleared!", won=game.score > 0)


def point_at(cell: int) -> None:
    global cursor
    left, cursor = cursor, cell
    field.cursor = cell % field.columns, cell // field.columns
    show(left)
    show(cell)


def show(cell: int) -> "snail.Tile":
    letter = cells[cell]
    tile: snail.Tile
    if letter == DUG:
        tile = len(among(around(cell), "CF")) or GROUND
    elif letter in "Cf" and not game.under_way:
        tile = MINE if letter == "C" else "cross"
    else:  # grey looks the same when it is inverted, so the cursor needs another tile
        tile = FLAG if letter in "fF" else "dot" if cell == cursor else "checker"
    field[cell % field.columns, cell // field.columns] = tile
    return tile


def show_all(at: int) -> None:
    global cursor
    cursor, field.lines = at, False
    for cell in range(len(cells)):
        show(cell)
    point_at(at)


def draw() -> None:
    # This is no hint(): on e-ink, presses would wait for each change of a hint to be seen.
    if cells[cursor] == DUG:
        does = "OK clears" if among(around(cursor), "cC") else ""
    else:
        does = "2x OK digs" if DUG in cells else "OK digs"
    snail.status(f"{mines() - cells.count('f') - cells.count('F')} left", does)
    snail.board(field)


def stop() -> None:
    """Save the level and the wins, and then the game if one is under way."""
    words: list[object] = [level, wins[0], wins[1], wins[2]]
    if game.under_way and DUG in cells:
        words += [field.columns, field.rows, cursor, "".join(cells)]
        words += [seconds() - 1] if earlier_seconds >= 0 else []
    if cells:
        snail.save(" ".join([str(word) for word in words]))


def parse(blob: str) -> "tuple[list[int], str]":
    """The numbers of a save as far as they are good, and its cells if its game is whole."""
    words = blob.split()
    numbers = []
    for word in words[:7] + words[8:9]:
        if len(word) > 6 or word.strip("0123456789"):
            break
        numbers.append(int(word))
    if len(numbers) < 4 or numbers[0] >= len(LEVELS):
        return [], ""
    letters = words[7] if len(numbers) >= 7 and len(words) > 7 else "?"
    begun = DUG in letters and not letters.strip("cfdCF")
    whole = begun and numbers[6] < numbers[4] * numbers[5] == len(letters)
    return numbers, letters if whole else ""


def check(blob: str) -> bool:
    numbers, letters = parse(blob)
    return blob == "" or bool(letters) or len(numbers) == len(blob.split()) == 4


numbers, letters = parse(snail.load())
level, *wins = numbers[:4] or [0, 0, 0, 0]
kept = snail.remember(Level=LEVELS[level])
# A game from another text size still fits. One from a much different screen does not.
resumes = letters and numbers[4] <= field.columns + 1 and numbers[5] <= field.rows + 1
if resumes and kept["Level"] != LEVELS[level]:
    kept["Level"] = LEVELS[level]  # its time must count for its own level
name = "Mine-\nsweeper" if snail.aspect > 1.5 else "Minesweeper"
game = snail.game(
    name, new_game, art=TITLE, about=ABOUT, options=OPTIONS, best_by="Level", lowest="s"
)
if resumes:
    field, cells = snail.grid(numbers[4], numbers[5], digits=1), list(letters)
    game.under_way, earlier_seconds = True, (numbers + [-1])[7]
    show_all(numbers[6])
