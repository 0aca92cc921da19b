# name: Tetris
# icon: blocks
"""Fit the falling pieces into full rows."""

import random

import snail

COLUMNS, ROWS = 10, 20
FULL_ROW = (1 << COLUMNS) - 1
POINTS = (0, 100, 300, 500, 800)  # for so many rows at once, times the level
GRAVITY_MS = (800, 700, 600, 500, 420, 340, 270, 210, 160, 120, 100, 80)  # by level
LOCK_MS, LOCK_RESETS, FLASH_MS = 500, 15, 150

# Each piece lies in a square, and turns about its middle.
PIECES = "IOTSZJL"
DRAWINGS = ("..../####//", "##/##", ".#./###/", ".##/##./", "##./.##/", "#../###/", "..#/###/")
# The Super Rotation System: from each position, the shifts right and up that a turn tries.
KICKS = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
KICKS_OF_I = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)

TITLE = """
........###.###.###.
........#.#.#.#.#.#.
........###.###.###.
....................
............###.....
............#.#.....
............###.....
....................
###.................
###.................
###.................
....................
###.###.#.#.....###.
###.###..#......###.
###.###.#.#.....###.
....................
###.#.#.#.#.#.#.###.
###..#...#...#..###.
###.#.#.#.#.#.#.###.
"""
field = snail.grid(COLUMNS, ROWS)
preview = snail.grid(4, 2, border=False)
*BRICKS, GHOST = field.tiles(
    """
##. ##. ##. ##. ##. ##. ##. #..
##. ##. ##. ##. ##. ##. ##. ...
... ... ... ... ... ... ... ...
""",
    """
####. ####. ####. ####. ####. ####. ####. #..#.
####. #..#. #.##. ##.#. ####. #.##. ####. .....
####. #..#. ####. #.##. #..#. ##.#. ##.#. .....
####. ####. ####. ####. ####. ####. ####. #..#.
..... ..... ..... ..... ..... ..... ..... .....
""",
    """
#######. #######. #######. #######. #######. #######. #######. #.#.#.#.
#######. #.....#. #....##. #######. #.....#. ##.#.##. #######. ........
#######. #.###.#. #.#####. ##...##. #.....#. #.#.#.#. #.....#. #.....#.
#######. #.###.#. #.#####. ##...##. #..#..#. ##.#.##. #######. ........
#######. #.###.#. #.#####. ##...##. #.....#. #.#.#.#. #.....#. #.....#.
#######. #.....#. #######. #######. #.....#. ##.#.##. #######. ........
#######. #######. #######. #######. #######. #######. #######. #.#.#.#.
........ ........ ........ ........ ........ ........ ........ ........
""",
)


def positions(drawing: str) -> "list[list[tuple[int, int]]]":
    """The piece's cells in each of its four positions, clockwise."""
    rows = drawing.split("/")
    turns = [[(x, y) for y, row in enumerate(rows) for x, dot in enumerate(row) if dot == "#"]]
    for _ in range(3):
        turns.append([(len(rows) - 1 - y, x) for x, y in turns[-1]])
    return turns


SHAPES = [positions(drawing) for drawing in DRAWINGS]
well = [0] * ROWS  # bit x of well[y] is set where a piece has landed
queue = "O"  # the falling piece, the next one, then the rest of the bag
shape, brick = SHAPES[0], BRICKS[0]  # of the falling piece
lines = turn = left = top = drop_points = 0
ghost = lowest = 0  # the row where the piece would land, and the lowest that it has reached
resets = 0  # how many more moves may renew its lock delay
hurrying = False  # whether DOWN has been pressed for this piece
flashing: "list[int]" = []  # full rows that have left the well, and are still on the screen
moving: "dict[tuple[int, int], snail.Tile]" = {}  # the cells of the falling piece and its ghost


def level() -> int:
    return 1 + lines // 10


def fits(turn: int, left: int, top: int) -> bool:
    """Whether the falling piece could be here. There is open air above the well."""
    for x, y in shape[turn]:
        x += left
        y += top
        if x < 0 or x >= COLUMNS or y >= ROWS or y >= 0 and well[y] >> x & 1:
            return False
    return True


def new_game() -> None:
    global well, queue, lines, drop_points
    well, queue, lines, drop_points = [0] * ROWS, "", 0, 0
    for shown in field, moving, flashing:
        shown.clear()
    snail.play("go:d=16,o=5,b=150:8e,b4,c,8d,c,b4,8a4")
    next_piece()


def next_piece() -> None:
    global queue, turn, left, top
    queue = queue[1:]
    if len(queue) < 2:
        bag = list(PIECES)
        queue += "".join([bag.pop(random.randrange(len(bag))) for _ in PIECES])
    turn, left, top = 0, 4 if queue[0] == "O" else 3, -1 if queue[0] == "I" else 0
    take_piece()
    if not fits(turn, left, top):
        top_out()
    elif flashing:
        snail.every(FLASH_MS)
    else:
        show_piece()
        wait()


def take_piece() -> None:
    global shape, brick, lowest, resets, hurrying
    falling, following = PIECES.index(queue[0]), PIECES.index(queue[1])
    shape, brick = SHAPES[falling], BRICKS[falling]
    lowest, resets, hurrying = top, LOCK_RESETS, False
    preview.clear()
    for cell in SHAPES[following][0]:
        preview[cell] = BRICKS[following]


def wait() -> None:
    """Start the wait for gravity's next step. A piece that rests gets the lock delay."""
    step = GRAVITY_MS[min(level(), len(GRAVITY_MS)) - 1]
    snail.every(step if top < ghost else max(step, LOCK_MS))


def key(k: str) -> None:
    global top, drop_points, hurrying
    end_flash()
    if k == "left" or k == "right":
        steer(turn, left + (1 if k == "right" else -1), top)
    elif k == "up" and not snail.repeated():
        for dx, dy in (KICKS_OF_I if queue[0] == "I" else KICKS)[turn]:
            if steer((turn + 1) % 4, left + dx, top - dy):
                break
    elif k == "down":
        hurrying = hurrying or not snail.repeated()
        if hurrying and top < ghost:
            drop_points += 1
            tick()
    elif k == "ok":
        top, drop_points = ghost, drop_points + 2 * (ghost - top)
        land()
    elif k == "back":
        stop()


def steer(*place: int) -> bool:
    """Shift or turn the piece, if it fits there. On the ground, that renews the lock delay."""
    global turn, left, top, resets
    if not fits(*place):
        return False
    rested = top == ghost
    turn, left, top = place
    show_piece()
    if resets and (rested or top == ghost):
        resets -= 1
        wait()
    return True


def tick() -> None:
    global top, lowest, resets
    if flashing:
        end_flash()
    elif top < ghost:
        top += 1
        if top > lowest:
            lowest, resets = top, LOCK_RESETS
        show_piece()
        if resets:  # or else kicks could keep a piece in the air for ever
            wait()
        elif top == ghost:
            land()
    else:
        land()


def land() -> None:
    global well, lines, drop_points
    show_piece(landed=True)
    moving.clear()
    for x, y in shape[turn]:
        if top + y < 0:
            top_out()
            return
        well[top + y] |= 1 << left + x
    flashing.extend([y for y in range(ROWS) if well[y] == FULL_ROW])
    for y in flashing:
        for x in range(COLUMNS):
            field[x, y] = "checker"
    count = len(flashing)
    well = [0] * count + [row for row in well if row != FULL_ROW]
    game.score += drop_points + POINTS[count] * level()
    lines, drop_points = lines + count, 0
    snail.play("land:d=32,o=6,b=160:" + ("c4", "c,e", "c,e,g", "c,e,g,b", "c,e,g,c7,g,8c7")[count])
    next_piece()


def top_out() -> None:
    snail.play("over:d=8,o=4,b=160:a,f,d,4a3")
    game.over(f"Level {level()}, lines {lines}")
    snail.save("")


def end_flash() -> None:
    """Bring down what lay on the full rows."""
    if flashing:
        from_row = flashing[-1]
        for y in range(from_row, max(0, well.count(0) - len(flashing)) - 1, -1):
            while from_row in flashing:
                from_row -= 1
            for x in range(COLUMNS):
                field[x, y] = field[x, from_row] if from_row >= 0 else None
            from_row -= 1
        flashing.clear()
        show_piece()
        wait()


def show_piece(landed: bool = False) -> None:
    global moving, ghost
    tile = "solid" if snail.compact and not landed else brick
    ghost = max(top, well.count(0) - 4)  # the empty rows are all at the top
    while fits(turn, left, ghost + 1):
        ghost += 1
    now: dict[tuple[int, int], snail.Tile] = {(left + x, ghost + y): GHOST for x, y in shape[turn]}
    for x, y in shape[turn]:
        now[left + x, top + y] = tile
    for cell in moving:
        if cell not in now and cell[1] >= 0:
            field[cell] = None
    for cell, shown in now.items():
        if moving.get(cell) is not shown and cell[1] >= 0:
            field[cell] = shown
    moving = now


def draw() -> None:
    snail.board(field)
    snail.side()
    snail.small("Next")
    snail.board(preview)
    snail.gap()
    snail.status("Score", str(game.score))
    snail.status("Lines", str(lines))
    snail.status("Level", str(level()))
    snail.status("Best", str(game.best))


def stop() -> None:
    if game.under_way:
        numbers = [game.best, game.score, lines, turn, left, top] + well
        snail.save(" ".join([str(number) for number in numbers]) + ";" + queue)


def parse(blob: str) -> "tuple[list[int], str]":
    """The numbers and the queue of a save; ValueError if it is not one."""
    numbers, _, pieces = blob.partition(";")
    values = [int(word) for word in numbers.split()]
    whole = len(values) == 6 + ROWS and len(pieces) > 1 and not pieces.strip(PIECES)
    if not (whole or len(values) == 1 and not pieces) or min(values[:4] + values[6:]) < 0:
        raise ValueError
    if whole and (values[3] > 3 or values[5] < -6 or max(values[6:]) >= FULL_ROW):
        raise ValueError
    return values, pieces


def check(blob: str) -> bool:
    return blob == "" or bool(parse(blob))


def start() -> None:
    global lines, turn, left, top, well, queue
    try:
        values, pieces = parse(snail.load())
    except ValueError:
        return
    if values[0] > game.best:  # release 1.0.0 kept the best score in the blob alone
        game.best = values[0]
    if pieces:
        lines, turn, left, top = values[2:6]
        well, queue = values[6:], pieces
        take_piece()
        if fits(turn, left, top):
            game.score, game.under_way = values[1], True
            for y in range(ROWS):
                for x in range(COLUMNS):
                    field[x, y] = BRICKS[2] if well[y] >> x & 1 else None
            show_piece()
            wait()


game = snail.game("Tetris", new_game, art=TITLE, about="UP turns\nOK drops")
