# name: Sokoban
# icon: crate
"""Push every crate on to a mark. A snail can push one crate, and cannot pull."""

import snail

STEPS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}

TITLE = """
#.######.######.######.##
#.######.######.######.##
.........................
.........................
...........#...#.........
...........#...#.........
...#####....#.#..........
..#.....#...###..########
.#..###..#..###..##....##
.#.#...#.#.#####.#.#..#.#
.#.#.#.#.#.#######..##..#
.#.#.##..#.####..#..##..#
.#..#...#.#####..#.#..#.#
..#..###.#####...##....##
#############....########
.........................
####.######.######.######
####.######.######.######
"""
field = snail.grid(1, 1)
WALL, MARK, CRATE, CRATE_HOME, SNAIL, SNAIL_ON_MARK = field.tiles(
    """
##.##### ........ ........ ........ ........ ........
##.##### ........ .######. .######. ....#.#. ....#.#.
........ ...##... .##..##. .######. .....#.. .....#..
######.# ..#..#.. .#.##.#. .######. ..##.##. ..##.##.
######.# ..#..#.. .#.##.#. .######. .#..###. .######.
######.# ...##... .##..##. .######. .#..###. .######.
........ ........ .######. .######. .######. .######.
##.##### ........ ........ ........ ........ ........
""",
    """
###########.### ............... ............... ............... ............... ...............
###########.### ............... .#############. .#############. .........#...#. .........#...#.
###########.### ............... .#...........#. .#############. .........#...#. .........#...#.
............... ............... .#.##.....##.#. .#############. ..........#.#.. ..........#.#..
###.########### ......###...... .#.###...###.#. .#########..##. ...####...###.. ...####...###..
###.########### .....#...#..... .#..###.###..#. .########...##. ..#....#..###.. ..######..###..
###.########### ....#.....#.... .#...#####...#. .#######...###. .#..##..#.###.. .###..###.###..
###.########### ....#..#..#.... .#....###....#. .##..##...####. .#.#..#.#.###.. .##.##.##.###..
###.########### ....#.....#.... .#...#####...#. .##......#####. .#.#.##.#.###.. .##.#..##.###..
###.########### .....#...#..... .#..###.###..#. .###....######. .#.#....#.###.. .##.#####.###..
###.########### ......###...... .#.###...###.#. .####..#######. ..#.####.####.. ..##....#####..
............... ............... .#.##.....##.#. .#############. ...#....#####.. ...##########..
###########.### ............... .#...........#. .#############. ..##########... ..##########...
###########.### ............... .#############. .#############. .##########.... .##########....
###########.### ............... ............... ............... ............... ...............
""",
)
SNAILS = {"r": (SNAIL, SNAIL_ON_MARK), "l": (SNAIL.mirrored(), SNAIL_ON_MARK.mirrored())}


def read(wanted: int) -> "tuple[list[int], list[str]]":
    """The par of every level, which is the fewest moves that solve it; and the rows of one."""
    pars, rows = [], []
    with snail.open(snail.own("levels.txt"), "rb") as file:
        for line in file:
            if line.startswith(b"par"):
                pars.append(int(line[3:]))
            elif len(pars) == wanted + 1 and line.strip():
                rows.append(line.rstrip().decode())
    return pars, rows


PARS = read(0)[0]
kept = snail.remember()
level, facing = 0, "r"
path = ""  # a letter of STEPS for each move, and a capital for each push
player = (0, 0)
marks: "set[tuple[int, int]]" = set()
crates: "set[tuple[int, int]]" = set()


def fewest(number: int) -> int:
    """The fewest moves in which the player has solved a level, or 0."""
    moves = kept.get(f"fewest {number + 1}")
    return moves if type(moves) is int else 0


def choose_level() -> None:
    names = []
    for number, par in enumerate(PARS):
        moves = fewest(number)
        result = "at par" if moves <= par else f"in {moves}"
        names.append(f"Level {number + 1}" + (f", {result}" if moves else ""))
    snail.choose("Sokoban", names, begin, level)


def begin(number: "int | None") -> None:
    global field, level, path, player
    if number is None:  # the menu was cancelled
        if not path:
            game.pause()  # so that BACK starts no level
        return
    level, path, rows = number, "", read(number)[1]
    field = snail.grid(max([len(row) for row in rows]), len(rows), border=False)
    marks.clear()
    crates.clear()
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in ".*+":
                marks.add((x, y))
            if letter in "$*":
                crates.add((x, y))
            if letter in "@+":
                player = x, y
            if letter == "#":
                field[x, y] = WALL
    show(player, *(marks | crates))


def beyond(cell: "tuple[int, int]", way: str, times: int = 1) -> "tuple[int, int]":
    return cell[0] + times * STEPS[way][0], cell[1] + times * STEPS[way][1]


def move(way: str, may_push: bool = True) -> bool:
    """Take a step if there is room, and say whether it pushed a crate."""
    global player, path, facing
    behind, ahead, further = player, beyond(player, way), beyond(player, way, 2)
    facing = way if way in SNAILS else facing
    pushes = may_push and ahead in crates and field[further] is not WALL and further not in crates
    if pushes:
        shift_crate(ahead, further)
    if field[ahead] is not WALL and ahead not in crates:
        player, path = ahead, path + (way.upper() if pushes else way)
    show(behind, player)
    return pushes


def shift_crate(old: "tuple[int, int]", new: "tuple[int, int]") -> None:
    crates.remove(old)
    crates.add(new)
    show(old, new)


def undo() -> None:
    """Go back to just before the last push."""
    global player, path
    while path:
        letter, path, left = path[-1], path[:-1], player
        player = beyond(left, letter.lower(), -1)
        show(left, player)
        if letter not in STEPS:
            shift_crate(beyond(left, letter.lower()), left)
            break


def key(k: str) -> None:
    if k == "ok":
        undo()
    elif k != "back":
        if not move(k[0], not snail.repeated()):  # a held button walks, and stops at a crate
            return
        snail.tone(880 if beyond(player, k[0]) in marks else 220, 30)
        if crates == marks:
            solved()
    stop()


def solved() -> None:
    moves, par, following = len(path), PARS[level], (level + 1) % len(PARS)
    if not 0 < fewest(level) <= moves:
        kept[f"fewest {level + 1}"] = moves
    kept["place"] = str(following)
    snail.play("win:d=16,o=5,b=140:c,e,g,8c6,g,4c6")
    count = len([number for number in range(len(PARS)) if fewest(number)])
    detail = f"{moves} moves, par {par}\n{count} of {len(PARS)} solved"
    game.pause("Perfect!" if moves <= par else "Solved!", detail, lambda: begin(following))


def show(*cells: "tuple[int, int]") -> None:
    for cell in cells:
        pair = SNAILS[facing] if cell == player else (CRATE, CRATE_HOME)
        field[cell] = (pair if cell == player or cell in crates else (None, MARK))[cell in marks]


def draw() -> None:
    snail.center(True)
    if snail.compact:  # a level needs all its height
        snail.board(field)
        snail.side()
        snail.text(f"Level {level + 1}")
        snail.rule()
        snail.status("Moves", str(len(path)))
        snail.status("Par", str(PARS[level]))
    else:
        snail.status(f"Level {level + 1}", f"{len(path)} / par {PARS[level]}")
        snail.board(field)
    if snail.tall:
        snail.hint(ok="undo", back="pause")


def stop() -> None:
    if game.under_way and crates != marks:
        kept["place"] = f"{level} {path[:1000]}"


def start() -> None:
    number, _, moves = str(kept.get("place")).partition(" ")
    game.under_way = number in [str(at) for at in range(len(PARS))]
    begin(int(number) if game.under_way else 0)
    for letter in moves.lower():
        if letter in STEPS:
            move(letter)
    if crates == marks:
        undo()


game = snail.game(
    "Sokoban", choose_level, art=TITLE, about="Arrows push\nOK undoes", restart="Choose a level"
)
