# name: Tetris
# icon: blocks
"""Fit the falling pieces into full rows."""

import random

import snail

COLUMNS, ROWS = 10, 20
FULL_ROW = (1 << COLUMNS) - 1

# Each piece lies in a square, and turns about its middle.
DRAWINGS = {
    "I": "..../####/..../....",
    "O": "##/##",
    "T": ".#./###/...",
    "S": ".##/##./...",
    "Z": "##./.##/...",
    "J": "#../###/...",
    "L": "..#/###/...",
}
KICKS = ((0, 0), (-1, 0), (1, 0), (0, 1), (0, -1), (-2, 0), (2, 0))  # tried in turn, to rotate
POINTS = (0, 100, 300, 500, 800)  # for so many rows at once, times the level
GRAVITY_MS = (800, 700, 600, 500, 420, 340, 270, 210, 160, 120, 100, 80)  # by level
LINES_PER_LEVEL = 10

FALLING, LANDED, GHOST = "solid", "block", "dot"


def turns_of(drawing: str) -> list[list[tuple[int, int]]]:
    """The piece's cells in each of its four positions, clockwise."""
    rows = drawing.split("/")
    turns = [[(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"]]
    for _ in range(3):
        turns.append([(len(rows) - 1 - y, x) for x, y in turns[-1]])
    return turns


SHAPES = {name: turns_of(drawing) for name, drawing in DRAWINGS.items()}

# What is saved.
best = score = lines = 0
well = [0] * ROWS  # bit x of well[y] is set where a piece has landed
queue = "O"  # the falling piece, the next one, then the rest of the bag
turn = left = top = 0

phase = "ready"  # then "play", "paused" and "over"
is_record = False
drop_points = 0  # for hurrying this piece down; paid when it lands
shape = SHAPES["O"]  # of the falling piece
field = snail.grid(COLUMNS, ROWS)
preview = snail.grid(4, 2, border=False)
moving: dict[tuple[int, int], str] = {}  # the cells that show the falling piece and its ghost


# The rules


def fits(turn: int, left: int, top: int) -> bool:
    """Whether the falling piece could be here. Every move asks this, and nothing else."""
    for x, y in shape[turn]:
        x += left
        y += top
        if x < 0 or x >= COLUMNS or y < 0 or y >= ROWS or well[y] >> x & 1:
            return False
    return True


def move(turns: int, dx: int, dy: int) -> bool:
    global turn, left, top
    if not fits((turn + turns) % 4, left + dx, top + dy):
        return False
    turn, left, top = (turn + turns) % 4, left + dx, top + dy
    return True


def landing_row() -> int:
    # The empty rows are all at the top, and there is no need to try them one by one.
    row = max(top, well.count(0) - 4)
    while fits(turn, left, row + 1):
        row += 1
    return row


def level() -> int:
    return 1 + lines // LINES_PER_LEVEL


def shuffled_bag() -> str:
    bag = sorted(SHAPES)
    return "".join(bag.pop(random.randrange(len(bag))) for _ in SHAPES)


def next_piece() -> None:
    global queue, shape, turn, left, top
    queue = queue[1:]
    if len(queue) < 2:
        queue += shuffled_bag()
    shape = SHAPES[queue[0]]
    turn, left, top = 0, 4 if queue[0] == "O" else 3, -1 if queue[0] == "I" else 0
    show_preview()
    if fits(turn, left, top):
        resume()
    else:
        halt("over")


def land() -> None:
    global well, lines, drop_points
    add_points(drop_points)
    drop_points = 0
    show_piece(LANDED)
    moving.clear()
    for x, y in shape[turn]:
        well[top + y] |= 1 << (left + x)
    cleared = well.count(FULL_ROW)
    if cleared:
        before = well
        well = [0] * cleared + [row for row in well if row != FULL_ROW]
        show_well(before)
        add_points(POINTS[cleared] * level())
        lines += cleared
    next_piece()


def add_points(points: int) -> None:
    global score, best, is_record
    score += points
    if score > best:
        best = score
        is_record = True


def new_game() -> None:
    global well, queue, score, lines, is_record
    well, queue, score, lines, is_record = [0] * ROWS, "", 0, 0, False
    field.clear()
    moving.clear()
    next_piece()


def resume() -> None:
    """Let gravity start a whole step from now."""
    global phase
    phase = "play"
    snail.every(GRAVITY_MS[min(level(), len(GRAVITY_MS)) - 1])


def halt(why: str) -> None:
    global phase
    phase = why
    snail.every(0)
    stop()


def play(k: str) -> None:
    global drop_points
    if k == "left":
        move(0, -1, 0)
    elif k == "right":
        move(0, 1, 0)
    elif k == "up":
        any(move(1, dx, dy) for dx, dy in KICKS)
    elif k == "ok":
        distance = landing_row() - top
        move(0, 0, distance)
        drop_points += 2 * distance
        land()
    elif move(0, 0, 1):
        drop_points += 1
        resume()
    else:
        land()


# The grids


def show_piece(tile: str) -> None:
    global moving
    cells = shape[turn]
    ghost = landing_row()
    now = {(left + x, ghost + y): GHOST for x, y in cells}
    for x, y in cells:
        now[left + x, top + y] = tile
    for cell in moving:
        if cell not in now:
            field[cell] = None
    for cell, shown in now.items():
        if moving.get(cell) != shown:
            field[cell] = shown
    moving = now


def show_well(before: list[int]) -> None:
    for y, row in enumerate(well):
        changed = row ^ before[y]
        for x in range(COLUMNS if changed else 0):
            if changed >> x & 1:
                field[x, y] = LANDED if row >> x & 1 else None


def show_preview() -> None:
    preview.clear()
    for cell in SHAPES[queue[1]][0]:
        preview[cell] = FALLING


# The save: the best score, and then the game if one is under way


def parse(blob: str) -> tuple[list[int], str]:
    """The numbers and the queue of a save; ValueError if it is not one."""
    numbers, _, pieces = blob.partition(";")
    values = [int(word) for word in numbers.split()]
    alone = len(values) == 1 and not pieces
    whole = len(values) == 6 + ROWS and len(pieces) > 1 and not pieces.strip("IOTSZJL")
    if not (alone or whole) or min(values[:4] + values[6:]) < 0:
        raise ValueError
    if whole and (values[3] > 3 or max(values[6:]) >= FULL_ROW):
        raise ValueError
    return values, pieces


def check(blob: str) -> bool:
    return blob == "" or bool(parse(blob))


# The hooks


def start() -> None:
    global best, score, lines, turn, left, top, well, queue, shape, phase
    snail.ink("fast")
    try:
        values, pieces = parse(snail.load())
    except ValueError:
        return
    best = values[0]
    if pieces:
        score, lines, turn, left, top = values[1:6]
        well, queue, shape = values[6:], pieces, SHAPES[pieces[0]]
        if fits(turn, left, top):
            phase = "paused"
            show_well([0] * ROWS)
            show_piece(FALLING)
            show_preview()


def stop() -> None:
    if phase in ("play", "paused"):
        numbers = [best, score, lines, turn, left, top] + well
        snail.save(" ".join(str(number) for number in numbers) + ";" + queue)
    else:
        snail.save(str(best))


def key(k: str) -> bool:
    if phase == "play" and k == "back":
        halt("paused")
        return True
    if phase == "play":
        play(k)
    elif phase == "paused" and k == "ok":
        resume()
    elif k == "ok":
        new_game()
    if phase == "play":
        show_piece(FALLING)
    return False


def tick() -> None:
    if not move(0, 0, 1):
        land()
    if phase == "play":
        show_piece(FALLING)


def draw() -> None:
    snail.board(field)
    snail.side()
    snail.small("Next")
    snail.board(preview)
    snail.gap()
    snail.status("Score", str(score))
    snail.status("Lines", str(lines))
    snail.status("Level", str(level()))
    snail.status("Best", str(best))
    if phase == "play":
        snail.hint()
        return

    snail.box()
    if phase == "ready":
        snail.title("Tetris")
        snail.small("UP turns, OK drops")
        snail.hint(ok="play", back="leave")
    elif phase == "paused":
        snail.title("Paused")
        snail.hint(ok="resume", back="leave")
    else:
        snail.title("Game over")
        snail.small(f"New record: {score}!" if is_record else f"Score {score}")
        snail.hint(ok="again", back="leave")
