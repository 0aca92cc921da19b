# name: Minesweeper
# icon: mine
"""Dig up every cell that hides no mine. A number counts the mines in the eight cells around it."""

import random

import snail

LEVELS = ("Easy", "Normal", "Hard")
MINES_PER_100 = (12, 16, 21)
STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
HOLD_TO_LEAVE = 1500  # ms; BACK closes the app within this long of being held down

FLAG = (
    "..##...",
    "..####.",
    "..#####",
    "..####.",
    "..#....",
    "..#....",
    "#####..",
)
MINE = (
    "#..#..#",
    ".#####.",
    ".#.###.",
    "#######",
    ".#####.",
    ".#####.",
    "#..#..#",
)

# A cell is one letter, here and in the save. A capital has a mine under it.
COVERED, FLAGGED, DUG = "c", "f", "d"

# What is saved. The cells go row by row.
level = 0
wins = [0, 0, 0]
cursor = 0
cells: list[str] = []

phase = "choose"  # then "first", before there are mines; "play"; and "won" or "lost"
flagged_at = -HOLD_TO_LEAVE
field = snail.grid(digits=1)


# The rules


def around(cell: int) -> list[int]:
    """A cell and its neighbours."""
    y, x = divmod(cell, field.columns)
    across = range(max(0, x - 1), min(field.columns, x + 2))
    down = range(max(0, y - 1), min(field.rows, y + 2))
    return [row * field.columns + column for row in down for column in across]


def count(letters: str, near: list[int]) -> int:
    return len([cell for cell in near if cells[cell] in letters])


def mines_wanted() -> int:
    return len(cells) * MINES_PER_100[level] // 100


def mines_left() -> int:
    mines = mines_wanted() if phase == "first" else cells.count("C") + cells.count("F")
    return mines - cells.count("f") - cells.count("F")


# The moves


def new_game() -> None:
    global phase, field, cells
    phase = "first"
    field = snail.grid(digits=1)
    cells = [COVERED] * (field.columns * field.rows)
    show_all()
    point_at(field.columns // 2, field.rows // 2)


def point_at(x: int, y: int) -> None:
    global cursor
    x, y = x % field.columns, y % field.rows
    field.cursor = x, y
    cursor = y * field.columns + x


def lay_mines() -> None:
    """None lies at or beside the first dig, so that it opens some ground."""
    global phase
    phase = "play"
    spared = around(cursor)
    places = [cell for cell in range(len(cells)) if cell not in spared]
    for _ in range(mines_wanted()):
        cells[places.pop(random.randrange(len(places)))] = COVERED.upper()


def dig() -> None:
    """On a number with all its flags in place, this digs the rest of its neighbours."""
    global phase
    near = around(cursor)
    waiting = near if cells[cursor] == DUG and count("fF", near) == count("CF", near) else [cursor]
    if count("C", waiting):
        phase = "lost"
        y, x = divmod([cell for cell in waiting if cells[cell] == "C"][0], field.columns)
        point_at(x, y)
        show_all()
        return
    while waiting:
        cell = waiting.pop()
        if cells[cell] == COVERED:
            cells[cell] = DUG
            show(cell)
            if not field[cell % field.columns, cell // field.columns]:
                waiting += [other for other in around(cell) if cells[other] == COVERED]
    if COVERED not in cells and FLAGGED not in cells:
        phase = "won"
        wins[level] += 1


def flag() -> None:
    cells[cursor] = {"c": "f", "f": "c", "C": "F", "F": "C"}[cells[cursor]]
    show(cursor)


def show(cell: int) -> None:
    letter = cells[cell]
    place = cell % field.columns, cell // field.columns
    if letter == DUG:
        field[place] = count("CF", around(cell)) or None
    elif phase == "lost" and letter in "Cf":
        field[place] = MINE if letter == "C" else "cross"
    else:
        field[place] = FLAG if letter in "fF" else "dot"


def show_all() -> None:
    for cell in range(len(cells)):
        show(cell)


# The save


def save() -> None:
    blob = f"{level} {wins[0]} {wins[1]} {wins[2]}"
    if phase == "play":
        blob += f" {field.columns} {field.rows} {cursor} " + "".join(cells)
    snail.save(blob)


def numbers(words: list[str], wanted: int) -> list[int]:
    """So many numbers, or none at all."""
    if len(words) == wanted and not any(len(w) > 6 or w.strip("0123456789") for w in words):
        return [int(word) for word in words]
    return []


def parse_record(blob: str) -> list[int]:
    """The level, and the wins at each level; or nothing."""
    record = numbers(blob.split()[:4], 4)
    return record if record and record[0] < len(LEVELS) else []


def parse_game(blob: str) -> tuple[int, int, int, list[str]] | None:
    """The columns, the rows, the cursor and the cells of a game in play, if it is whole."""
    words = blob.split()
    if len(words) != 8 or not numbers(words[4:7], 3) or words[7].strip("cfdCF"):
        return None
    columns, rows, at = numbers(words[4:7], 3)
    return (columns, rows, at, list(words[7])) if at < columns * rows == len(words[7]) else None


def check(blob: str) -> bool:
    """For `snail lint`: a save is a record, then a whole game or nothing."""
    whole = len(blob.split()) == 4 or parse_game(blob) is not None
    return blob == "" or bool(parse_record(blob)) and whole


def resume(columns: int, rows: int, at: int, saved: list[str]) -> None:
    """A game from another text size still fits. One from a much different screen does not."""
    global phase, field, cells
    if columns <= field.columns + 1 and rows <= field.rows + 1:
        phase, field, cells = "play", snail.grid(columns, rows, digits=1), saved
        show_all()
        point_at(at % columns, at // columns)


# The hooks


def start() -> None:
    global level, wins
    snail.ink("fast")
    record = parse_record(snail.load()) or [0, 0, 0, 0]
    level, wins = record[0], record[1:]
    game = parse_game(snail.load())
    if game:
        resume(*game)


def key(k: str) -> bool:
    global phase, level, flagged_at
    flagged_at = -HOLD_TO_LEAVE
    if phase == "choose":
        if k == "ok":
            new_game()
        elif k in ("up", "down"):
            level = (level + STEPS[k][1]) % len(LEVELS)
    elif phase in ("won", "lost"):
        if k == "ok":
            phase = "choose"
    elif k in STEPS:
        point_at(cursor % field.columns + STEPS[k][0], cursor // field.columns + STEPS[k][1])
    elif k == "ok":
        if phase == "first":
            lay_mines()
        dig()
        save()
    elif phase == "play" and cells[cursor] != DUG:
        flagged_at = snail.now()
        flag()
        save()
        return True
    return False


def stop() -> None:
    if snail.now() - flagged_at < HOLD_TO_LEAVE and snail.held("back"):
        flag()  # that press was meant to leave, so take its flag back
    if phase == "play":
        save()


def draw() -> None:
    if phase == "choose":
        snail.center(True)
        snail.image(MINE)
        snail.status("Level", "Won")
        for at, name in enumerate(LEVELS):
            snail.row(name, at == level, str(wins[at]))
        snail.hint(ok="start", back="leave")
        return
    snail.board(field)
    if phase == "won":
        snail.box()
        snail.title("Cleared!")
        snail.small(f"{LEVELS[level]} win {wins[level]}")
        snail.hint(ok="again")
    elif phase == "lost":
        snail.hint("Boom!  OK again")
    elif phase == "play" and cells[cursor] != DUG:
        snail.hint(f"{mines_left()} left  OK dig  BACK flag")
    else:
        snail.hint(f"{mines_left()} left  OK dig  BACK quit")
