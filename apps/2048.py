# name: 2048
# icon: tiles
"""Slide the tiles. Two of a kind merge into their sum: make 2048, then see how far you get."""

import random

import snail

SIDE = 4
GOAL = 11  # a tile is kept as its power of two, and an empty cell as 0
POWERS = ".123456789abcdefgh"  # their letters in a save

# The cells of each line, starting at the wall that its tiles slide to.
ROWS = [[y * SIDE + x for x in range(SIDE)] for y in range(SIDE)]
LINES = {"left": ROWS, "up": [list(column) for column in zip(*ROWS)]}
LINES["right"], LINES["down"] = [[line[::-1] for line in LINES[way]] for way in ("left", "up")]

TITLE = """
.#########...#########.
#.........#.#.........#
#...###...#.#...###...#
#.....#...#.#...#.#...#
#...###...#.#...#.#...#
#...#.....#.#...#.#...#
#...###...#.#...###...#
#.........#.#.........#
.#########...#########.
.......................
.#########...#########.
###########.###########
####.#.####.####...####
####.#.####.####.#.####
####...####.####...####
######.####.####.#.####
######.####.####...####
###########.###########
.#########...#########.
"""
field = snail.grid(SIDE, SIDE, digits=4)
field.lines = False
EMPTY, *SHADES = field.tiles("""
........ .######. .######. .######. .######. .######. .######. .######. .######. ########
........ #......# #......# #......# #......# #......# ######## ######## ######## #......#
........ #......# #.#....# #.#.#..# #.##...# #.#.#..# ##.#.### ##.##### ######## #.####.#
...#.... #......# #......# #......# #..##..# #..#.#.# ######## ######## ######## #.####.#
........ #......# #...#..# #.#.#..# #...##.# #.#.#..# ##.#.### ####.### ######## #.####.#
........ #......# #......# #......# #.#..#.# #..#.#.# ######## ######## ######## #.####.#
........ #......# #......# #......# #......# #......# ######## ######## ######## #......#
........ .######. .######. .######. .######. .######. .######. .######. .######. ########
""")
SHADES.insert(7, SHADES[7])  # the heavier a tile, the more ink: 256 and 512 are both solid
LABELS = [str(1 << n) if n < 14 else f"{1 << n - 10}k" for n in range(1, len(POWERS))]
TILES = [EMPTY] + [SHADES[min(at, 9)].around(label) for at, label in enumerate(LABELS)]

tiles = [0] * (SIDE * SIDE)  # row by row
before: "tuple[list[int], int] | None" = None  # the tiles and the score, one move ago


def slid(line: "list[int]") -> "tuple[list[int], int]":
    """A line slid towards its start, and the points for that. No tile merges twice."""
    waiting = [tile for tile in line if tile]
    result = []
    points = 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile < len(POWERS) - 1:
            tile = waiting.pop(0) + 1
            points += 1 << tile
        result.append(tile)
    return result + [0] * (SIDE - len(result)), points


def moved(direction: str) -> "tuple[list[int], int]":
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


def add_tile() -> None:
    empty = [cell for cell, tile in enumerate(tiles) if not tile]
    tiles[random.choice(empty)] = 1 if random.randrange(10) else 2


def new_game() -> None:
    global tiles, before
    tiles, before = [0] * (SIDE * SIDE), None
    add_tile()
    add_tile()
    show_and_save()


def key(k: str) -> None:
    global tiles, before
    if k in LINES and not snail.repeated():
        slide(k)
    elif k == "ok" and before:
        (tiles, game.score), before = before, None
        show_and_save()


def slide(direction: str) -> None:
    global tiles, before
    after, points = moved(direction)
    if after == tiles:
        return
    won = max(tiles) < GOAL <= max(after)
    before, tiles = (tiles, game.score), after
    game.score += points
    add_tile()
    show_and_save()
    if is_stuck():
        snail.play("over:d=8,o=4,b=160:a,f,4d")
        game.over(f"You made {1 << max(tiles)}.", "No moves")
    elif won:
        snail.play("win:d=16,o=5,b=140:c,e,g,8c6,g,4c6")
        game.pause("2048!", "Now for 4096.")
    elif points:
        snail.tone(150 * len(bin(points)), 40)  # the larger the merge, the higher


def show_and_save() -> None:
    for cell, tile in enumerate(tiles):
        field[cell % SIDE, cell // SIDE] = TILES[tile]
    snail.save(f"{game.best} {game.score} " + "".join([POWERS[tile] for tile in tiles]))


def draw() -> None:
    snail.status(f"{game.score} pts", f"Best {game.best}")
    snail.board(field)
    if snail.tall:
        snail.hint(ok="undo", back="pause")


def check(blob: str) -> bool:
    """Whether a save is empty, or holds the best score, the score and a whole board."""
    words = blob.split()
    if len(words) != 3 or any(len(word) > 7 or word.strip("0123456789") for word in words[:2]):
        return blob == ""
    return len(words[2]) == SIDE * SIDE and not words[2].strip(POWERS) and words[2] != "." * 16


def start() -> None:
    global tiles
    blob = snail.load()
    if blob and check(blob):
        best, score, letters = blob.split()
        if int(best) > game.best:  # release 1.0.0 kept the best score in the blob alone
            game.best = int(best)
        tiles = [POWERS.index(letter) for letter in letters]
        game.score, game.under_way = int(score), not is_stuck()
        show_and_save()


game = snail.game("2048", new_game, art=TITLE, about="Arrows slide\nOK undoes")
