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
............###.###.###.
............#.#.#.#.#.#.
............###.###.###.
........................
###.............###.....
###.............#.#.....
###.............###.....
........................
###.###.###.#.#.....###.
###.###.###..#......###.
###.###.###.#.#.....###.
........................
###.###.#.#.#.#.#.#.###.
###.###..#...#...#..###.
###.###.#.#.#.#.#.#.###.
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
moving: "list[tuple[int, int]]" = []  # the cells of the falling piece and its ghost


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
    if not take_piece():
        top_out()


def take_piece() -> bool:
    """Put the first piece of the queue in play; False if it does not fit."""
    global shape, brick, lowest, resets, hurrying
    falling, following = PIECES.index(queue[0]), PIECES.index(queue[1])
    shape, brick = SHAPES[falling], BRICKS[falling]
    preview.clear()
    for cell in SHAPES[following][0]:
        preview[cell] = BRICKS[following]
    has_room = move_to(turn, left, top)
    lowest, resets, hurrying = top, LOCK_RESETS, False
    wait()
    return has_room


def move_to(*place: int) -> bool:
    """Shift or turn the piece, if it fits there. On the ground, that renews the lock delay."""
    global turn, left, top, ghost, resets
    if not fits(*place):
        return False
    rested = top == ghost
    turn, left, top = place
    ghost = max(top, well.count(0) - 4)  # the empty rows are all at the top
    while fits(turn, left, ghost + 1):
        ghost += 1
    show_piece()
    if resets and (rested or top == ghost):
        resets -= 1
        wait()
    return True


def wait() -> None:
    """Start the wait for gravity's next step. A piece that rests gets the lock delay."""
    step = GRAVITY_MS[min(level(), len(GRAVITY_MS)) - 1]
    snail.every(FLASH_MS if flashing else step if top < ghost else max(step, LOCK_MS))


def key(k: str) -> None:
    global top, drop_points, hurrying
    end_flash()
    if k == "left" or k == "right":
        move_to(turn, left + (1 if k == "right" else -1), top)
    elif k == "up" and not snail.repeated():
        for dx, dy in (KICKS_OF_I if queue[0] == "I" else KICKS)[turn]:
            if move_to((turn + 1) % 4, left + dx, top - dy):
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
    global well, lines, drop_points, flashing
    show_piece(landed=True)
    if top + min([y for _, y in shape[turn]]) < 0:  # it has come to rest above the well
        top_out()
        return
    for x, y in moving:
        well[y] |= 1 << x
    moving.clear()
    flashing = [y for y in range(ROWS) if well[y] == FULL_ROW]
    for y in flashing:
        fill_row(y, ["checker"] * COLUMNS)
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
        came_from = [0] * len(flashing) + [y for y in range(ROWS) if y not in flashing]
        for y in range(flashing[-1], well.count(0) - len(flashing) - 1, -1):
            fill_row(y, [field[x, came_from[y]] if well[y] else None for x in range(COLUMNS)])
        flashing.clear()
        show_piece()
        wait()


def fill_row(y: int, tiles: "list[snail.Tile]") -> None:
    for x, tile in enumerate(tiles):
        field[x, y] = tile


def show_piece(landed: bool = False) -> None:
    while moving:
        field[moving.pop()] = None
    for row, tile in (ghost, GHOST), (top, "solid" if snail.compact and not landed else brick):
        for x, y in shape[turn]:
            if row + y >= 0 and not flashing:
                moving.append((left + x, row + y))
                field[moving[-1]] = tile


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


def check(blob: str) -> bool:
    """Whether a save is empty, or a best score alone, or all that `stop` writes."""
    numbers, _, pieces = blob.partition(";")
    try:
        values = [int(word) for word in numbers.split()]
    except ValueError:
        return False
    if len(values) != 6 + ROWS:
        return not blob or len(values) == 1 and values[0] >= 0 and not pieces
    is_placed = min(values[:4] + values[6:]) >= 0 and values[3] < 4 and values[5] >= -6
    return is_placed and max(values[6:]) < FULL_ROW and len(pieces) > 1 and not pieces.strip(PIECES)


def start() -> None:
    global lines, turn, left, top, well, queue
    numbers, _, pieces = snail.load().partition(";")
    values = [int(word) for word in numbers.split()] if check(snail.load()) else []
    if values and values[0] > game.best:  # release 1.0.0 kept the best score in the blob alone
        game.best = values[0]
    if len(values) > 1:
        game.score, lines, turn, left, top = values[1:6]
        well, queue = values[6:], pieces
        for y, row in enumerate(well):
            fill_row(y, [BRICKS[2] if row >> x & 1 else None for x in range(COLUMNS)])
        game.under_way = take_piece()


game = snail.game("Tetris", new_game, art=TITLE, about="UP turns\nOK drops")
