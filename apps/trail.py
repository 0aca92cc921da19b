# name: Snail Trail
# icon: snail
"""Run and jump through six gardens to the flag. Eat every leaf in one for an extra life."""

import snail
from snail import arcade

GARDENS = 6  # in trail/gardens.txt
LIVES = 3
SPEED, GRAVITY, JUMP, SPRING = 42, 210, 94, 125  # a jump clears two stones, and a spring four
TILE, ROWS = 8, 6
HEADINGS = {"left": -SPEED, "right": SPEED, "down": 0}
BY_TAPS = snail.ok_delay > 0  # with four buttons LEFT and RIGHT cannot be held, so a tap must last

SHEET = """
.####...#.# .####..#.#. ........ ........ .##.##.. ##...##. ...#### ....... ..####.. ###.... .####.
#....#..#.# #....#.#.#. ........ ........ .##.##.. .##.##.. .###### ....... .##.###. #####.. #....#
#.##.#..##. #.##.#..##. ..####.# ..####.# ...#.... ...#.... .###.## ....... ######.# ####### #.##.#
#.#..#..### #.#..#..### .###.##. .###.##. .#.#.##. .#.#.##. ###.### .#...#. #.###### #####.. #.#..#
#.####..### #.####..### #.###### #.###### ##.#.#.# ##.#.#.# ##.###. .#.#.#. ...##... ###.... #.####
.#.....###. .#.....###. .######. .######. .#.#.##. .#.#.##. .####.. ####### ...##... #...... .#....
##########. ..#######.. #..#..#. .#..#..# ........ ........ #...... ....... ..####.. #...... ..###.
"""
GRASS = "######## ##.###.# #...#... ........ ..#...#. ........ #...#... ........"
SOIL = "..#..... ........ ......#. ........ ...#.... ........ #....... ........"
STONE = ".######. #......# #.##...# #.#....# #......# #.....## #...#### .######."
CLOUD = (
    "....###. ...#...# .###.... #....... .#######",
    "........ ##...... ..###... .....#.. #####...",
)

# On e-ink a frame is a fifth of a second, in which the snail runs one tile.
world = arcade.Game(88, TILE * ROWS, longest_step=0.2, pixel_art=True)
kept = snail.remember(trip=None)  # the garden, lives and score with which to go on next time
garden = 0
lives = LIVES
heading = 0


# A garden, as data


def picture(number: int) -> str:
    """One column of the sheet, less its blank rows."""
    rows = [line.split()[number] for line in SHEET.strip().split("\n")]
    return " ".join([row for row in rows if "#" in row])


def creature(first: int, **more: object) -> dict[str, object]:
    return dict(more, frames=[picture(first), picture(first + 1)], fps=6, mask=True, mirror=True)


def landscape() -> list[str]:
    """The garden's rows. A tall screen gets more sky over them and soil under them."""
    with snail.open(snail.own("gardens.txt")) as file:
        for _ in range(garden + 1):
            while file.readline().strip():
                pass
        rows = [file.readline().rstrip() for _ in range(ROWS)]
    spare = int(world.height) // TILE - ROWS
    soil = min(2, spare - spare // 2)  # more would slow a colour screen, which must resend it all
    clouds = [(" " * (7 + n) + "()") * 6 if n % 3 == 1 else "" for n in range(spare - soil)]
    return clouds + rows + [rows[-1].replace("#", ":")] * soil


def describe() -> dict[str, object]:
    tiles = {"#": GRASS, ":": SOIL, "=": STONE, "(": CLOUD[0], ")": CLOUD[1]}
    runs = [{"key": k, "object": "snail", "move": (HEADINGS[k], 0)} for k in ("left", "right")]
    jump = {"object": "snail", "impulse": (0, -JUMP), "grounded": True}
    return {
        "map": {
            "rows": landscape(),
            "size": TILE,
            "tiles": {letter: {"image": art} for letter, art in tiles.items()},
            "solid": "#:=",
        },
        "camera": "snail",
        "objects": {
            "snail": creature(0, at="S", acceleration=(0, GRAVITY)),
            "beetle": creature(2, at="b", velocity=(-12, 0)),
            "wasp": creature(4, at="w", velocity=(0, -14)),
            "leaf": {"image": picture(6), "at": "o"},
            "thorns": {"image": picture(7), "at": "^"},
            "mushroom": {"image": picture(8), "at": "m"},
            "flag": {"image": picture(9) + " #......" * 16, "at": "F"},
            "shell": {"image": picture(10), "at": []},
            "turn": {"image": ".", "at": "+"},
        },
        "keys": ([] if BY_TAPS else runs) + [dict(jump, key="ok"), dict(jump, key="up")],
        "rules": [
            {"object": "snail", "hits": ("map", "left", "right"), "do": "stick"},
            {"object": "snail", "hits": "leaf", "other": "remove", "call": eat},
            {"object": "snail", "hits": "mushroom", "call": spring},
            {"object": "snail", "hits": "beetle", "call": meet},
            {"object": "snail", "hits": ("wasp", "thorns", "bottom"), "call": hurt},
            {"object": "snail", "hits": "flag", "do": "stop", "call": finish},
            {"object": "beetle", "hits": ("map", "turn", "thorns"), "do": "bounce"},
            {"object": "wasp", "hits": "turn", "do": "bounce"},
        ],
    }


# What the rules call


def eat(hero: arcade.Thing, leaf: arcade.Thing, edge: str) -> None:
    game.score += 10
    snail.play("d=32,o=6,b=200:b,16e7")


def spring(hero: arcade.Thing, mushroom: arcade.Thing, edge: str) -> None:
    hero.velocity = 0, -SPRING
    snail.play("d=32,o=5,b=200:c,g,c6,g6")


def meet(hero: arcade.Thing, beetle: arcade.Thing, edge: str) -> None:
    if edge == "top" or hero.velocity[1] > JUMP / 4:  # a glancing fall counts too
        beetle.remove()
        hero.velocity = 0, -0.7 * JUMP
        game.score += 20
        snail.tone(196, 60)
    else:
        hurt(hero, beetle, edge)


def hurt(hero: arcade.Thing, cause: arcade.Thing, edge: str) -> None:
    global lives
    hero.remove()
    world.spawn("shell", hero.at)
    lives -= 1
    snail.play("d=16,o=5,b=160:g,e,c,8g4")
    if lives:
        kept["trip"] = [garden, lives, kept["trip"][2]]
        game.pause("Ouch!", f"{lives} lives left" if lives > 1 else "Last life", then=go_on)
    else:
        kept["trip"] = None
        game.over(f"In garden {garden + 1}")


def finish(hero: arcade.Thing, flag: arcade.Thing, edge: str) -> None:
    bonus, ate_all = 5 * max(0, 60 - int(world.time)), not world.all("leaf")
    game.score += bonus
    snail.play("d=16,o=6,b=160:c,e,g,8c7,g,4c7")
    if garden + 1 < GARDENS:
        kept["trip"] = [garden + 1, lives + ate_all, game.score]
        detail = f"Time bonus {bonus}" + ("\nand an extra life" if ate_all else "")
        game.pause(f"{garden + 1} of {GARDENS} done", detail, then=go_on)
    else:
        kept["trip"] = None
        game.over(f"Time bonus {bonus}", "Home at last", won=True)


# The hooks


def go_on() -> None:
    global garden, lives, heading
    garden, lives, game.score = kept["trip"]
    heading = 0
    world.load({})  # so that two gardens are never in RAM together
    world.load(describe())
    world.play()
    snail.play("d=16,o=5,b=160:g,c6,e6")


def new_game() -> None:
    kept["trip"] = [0, LIVES, 0]
    go_on()


about = "UP jumps, DOWN stops" if BY_TAPS else "OK jumps"
game = snail.game("Snail Trail", new_game, art=picture(0), about=about)


def start() -> None:
    snail.ink("fast")
    trip = kept["trip"]
    is_whole = isinstance(trip, list) and [type(n) for n in trip] == [int] * 3
    if is_whole and 0 <= trip[0] < GARDENS and trip[1] > 0:
        game.under_way = True
        go_on()


def key(k: str) -> None:
    global heading
    heading = HEADINGS.get(k, heading)
    if k in ("ok", "up") and world.is_grounded(world["snail"]):
        snail.play("d=64,o=5,b=120:e,a")


def tick() -> None:
    if BY_TAPS:
        world["snail"].velocity = heading, world["snail"].velocity[1]
    world.tick()


def draw() -> None:
    snail.status(f"Score {game.score}", f"Lives {lives}")
    world.draw()
