# name: Snake
# icon: snake
"""Eat apples, grow, and do not bite anything else."""

import random

import snail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from duel import Duel

MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIRECTIONS = ("up", "right", "down", "left")  # in the order of MOVES
RIGHT = 1
FIRST_STEP_MS, FASTER_PER_APPLE_MS, FASTEST_STEP_MS = 200, 5, 50
GOLDEN_POINTS, GOLDEN_MS = 5, 6000
OPTIONS = {"Walls": ("solid", "wrap"), "Rocks": ("off", "on"), "Gold apples": ("off", "on")}
OPTIONS["Players"] = ("1", "2")

TITLE = """
..........######........
........##########......
.......####..######.....
.......####.#########...
......###############..#
......#######......####.
......##############...#
......#####..#####......
.......#####............
........######.......#..
..........######....#...
............#####.##.##.
....######...####.#.####
..##########.####.######
.#####..####.####.######
.####...#########..####.
.####....#######........
..####.....###........#.
...######..........####.
.....################...
.......###########......
"""
field = snail.grid()
HEAD, STRAIGHT, BEND, TAIL, APPLE, GOLDEN, ROCK = field.tiles(
    """
###. .... .##. .... ..#. ..#. #..#
#.## #### .### ..## #### #### .##.
#### #### ..## #### #### #..# .##.
###. .... .... .... .##. .##. #..#
""",
    """
.####.. ....... .#####. ....... ....#.. ....#.. ..###..
###.##. ####### .##.### ....### .###.#. .###.#. .#.#.#.
####### ####### .###### ..##### ####### #.....# .##.#.#
####### #.##.## .###.## ####.## #.##### #..#..# ##.#.##
####### ####### ..##### ..##### ####### #.....# #.#.#.#
###.##. ####### ...#### ....### ####### #.....# ##.#.##
.####.. ....... ....... ....... .##.##. .#####. #######
""",
    """
.#####.. ........ .######. ........ ....##.. ....##.. ...###..
###..##. ######## .##..### .....### .###.##. .###.##. ..#.#.#.
###.#### ######## .####### ...##### ######## #......# .#.#.##.
######## #..##..# .####..# ######.# #.###### #..##..# .##.#.##
######## #..##..# .####..# ######.# #.###### #..##..# ##.#.#.#
###.#### ######## ..###### ...##### ######## #......# #.#.#.##
###..##. ######## ...##### .....### .######. .#....#. ##.#.#.#
.#####.. ........ ........ ........ ..#..#.. ..####.. ########
""",
)
# Each faces right on the sheets, and is listed here for each of the MOVES.
HEADS, STRAIGHTS, TAILS = [[art.turned(n - 1) for n in range(4)] for art in (HEAD, STRAIGHT, TAIL)]
BENDS = [BEND.turned(n) for n in range(4)]  # BENDS[n] joins the sides n and n + 1

head = tail = apple = (0, 0)
ways = [RIGHT]  # from the tail on, the way to each next cell; so no step walks the whole snake
turns: "list[int]" = []  # asked for, and not yet made
eaten = golden_left = 0
duel: "Duel | None" = None  # the two-player game, while that is chosen


def step_ms() -> int:
    return max(FASTEST_STEP_MS, FIRST_STEP_MS - FASTER_PER_APPLE_MS * eaten)


def beyond(cell: tuple[int, int], way: int) -> tuple[int, int]:
    dx, dy = MOVES[way]
    return (cell[0] + dx) % field.columns, (cell[1] + dy) % field.rows


def body(came: int, goes: int) -> "snail.Tile":
    if came == goes:
        return STRAIGHTS[goes]
    return BENDS[goes if goes == (came + 1) % 4 else goes - 1]


def new_game() -> None:
    global duel
    if game.options["Players"] == "2":
        from duel import Duel

        game.art = ""  # beside a large panel, RAM is short for both
        bodies = [[body(came, goes) for goes in range(4)] for came in range(4)]
        duel = duel or Duel(game, field, [HEADS, TAILS, [APPLE]] + bodies)
        duel.new_game()
    else:
        if duel:
            duel.cable.close()
            snail.hint()
        duel, game.art = None, TITLE
        new_solo_game()


def new_solo_game() -> None:
    global head, tail, ways, turns, eaten
    field.clear()
    x, y = field.columns // 2, field.rows // 2
    head, tail, ways, turns, eaten = (x, y), (x - 2, y), [RIGHT, RIGHT], [], 0
    for at, tiles in enumerate((HEADS, STRAIGHTS, TAILS)):
        field[x - at, y] = tiles[RIGHT]
    if game.options["Rocks"] == "on":
        scatter_rocks()
    drop_apple()
    snail.play("go:d=32,o=5,b=160:c,e,g")
    snail.every(step_ms())


def scatter_rocks() -> None:
    """They stand apart and off the starting row, so they make no dead end and no ambush."""
    for x in range(2, field.columns - 2, 3):
        for y in range(2, field.rows - 2, 3):
            if y != head[1] and random.randrange(3) == 0:
                field[x, y] = ROCK


def drop_apple() -> bool:
    """Put an apple on a free cell; False if there is none."""
    global apple, golden_left
    cells = field.columns * field.rows
    for attempt in range(16 + cells):
        # Guessing is quick while there is room. On a crowded board, every cell gets its turn.
        at = random.randrange(cells) if attempt < 16 else attempt - 16
        apple = at % field.columns, at // field.columns
        if field[apple] is None:
            golden = game.options["Gold apples"] == "on" and random.randrange(10) == 0
            field[apple] = GOLDEN if golden else APPLE
            golden_left = GOLDEN_MS if golden else 0
            return True
    return False


def key(k: str) -> None:
    """Up to two turns wait for their steps. Each is square to the one before, so none reverses."""
    asked, now = (duel.turns, duel.heading) if duel else (turns, ways[-1])
    if k in DIRECTIONS and len(asked) < 2:
        way = DIRECTIONS.index(k)
        if (way - (asked[-1] if asked else now)) % 2:
            asked.append(way)
    elif k == "back" and duel:
        duel.pause()


def tick() -> None:
    if duel:
        duel.tick()
        return
    way = turns.pop(0) if turns else ways[-1]
    ahead = beyond(head, way)
    found = field[ahead]
    if abs(ahead[0] - head[0] + ahead[1] - head[1]) > 1 and game.options["Walls"] == "solid":
        crash("You hit the wall.")
    elif found and ahead != apple and ahead != tail:  # the tail leaves first, so its cell is free
        crash("You hit a rock." if found is ROCK else "You bit yourself.")
    else:
        advance(way, ahead)
        if ahead == apple:
            eat(GOLDEN_POINTS if found is GOLDEN else 1)
        elif golden_left:
            age_golden_apple()


def advance(way: int, ahead: tuple[int, int]) -> None:
    global head, tail
    field[head] = body(ways[-1], way)
    ways.append(way)
    if ahead != apple:
        field[tail] = None
        tail = beyond(tail, ways.pop(0))
        field[tail] = TAILS[ways[0]]
    head, field[ahead] = ahead, HEADS[way]


def eat(points: int) -> None:
    global eaten
    game.score += points
    eaten += 1
    snail.play("eat:d=32,o=6,b=200:" + ("c,g" if points == 1 else "c,e,g,c7"))
    snail.every(step_ms())
    if not drop_apple():
        game.over("The board is full!", "You win")


def age_golden_apple() -> None:
    """It ages by steps, so neither a pause nor a slow panel uses its time up."""
    global golden_left
    golden_left = max(0, golden_left - step_ms())
    if not golden_left:
        field[apple] = None
        drop_apple()


def crash(why: str) -> None:
    snail.play("crash:d=16,o=4,b=140:g,e,8c")
    game.over(why)


def draw() -> None:
    if duel:
        duel.draw()
    else:
        gold = f"Gold {(golden_left + 999) // 1000}" if golden_left else ""
        snail.status(f"Score {game.score}", gold or f"Best {game.best}")
        snail.board(field)


# Release 1.0.0 kept the best score and the three options in the blob. They are the defaults now.
old = snail.load().split()
if len(old) == 4 and not "".join(old).strip("0123456789"):
    snail.remember(**{"best 1": int(old[0])})
    for name, switch in zip(("Walls", "Rocks", "Gold apples"), old[1:]):
        snail.remember(**{name: OPTIONS[name][switch != "0"]})
game = snail.game(
    "Snake", new_game, art=TITLE, about="Arrows steer", options=OPTIONS, best_by="Players"
)
