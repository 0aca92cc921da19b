# name: Lunar Lander
# icon: rocket
"""Set the lander down gently on a pad, before the fuel runs out. A narrow pad pays more."""

import random

import snail
from snail import arcade

SAFE_SPEED = 8
SHIPS = 3
POINTS = 50  # for a landing, times what the pad pays
PAD_WIDTHS = {1: 24, 2: 19, 3: 16, 5: 13}  # by what they pay
RIFT = 12  # the width of the gap in the ground that later moons have

SHIP = [
    (-3, -1, -1, -4, 1, -4, 3, -1),
    (-3, -1, 3, -1, 3, 1, -3, 1, -3, -1),
    (-2, 1, -4, 4, -3, 4),
    (2, 1, 4, 4, 3, 4),
]
MAIN_FLAME = [(-1, 3, 0, 9, 1, 3), (0, 3, 0, 9)]
LEFT_FLAME = [(-5, -1, -9, 0, -5, 1), (-5, 0, -9, 0)]
RIGHT_FLAME = [(5, -1, 9, 0, 5, 1), (5, 0, 9, 0)]
SHARDS = [(-16, -13), (-6, -21), (7, -18), (15, -10)]  # their velocities
EARTH = "..###.. .#..##. #..#### ##..### ###.### .#.###. ..###.."
TITLE = """
.....###....#
#...#...#....
....#.#.#....
....#...#....
...#######...
...#######...
..#..###..#..
.#.........#.
##...#.#...##
.....###.....
......#......
"""

# On e-ink a frame is a quarter of a second, so one press is one short burn.
world = arcade.Game(120, 54, longest_step=0.25)
WIDTH, HEIGHT = world.width, world.height

level = 1
ships = SHIPS
moon: dict[str, object] = {}
verdict = ""  # on the flight so far
wrecked_at = 0.0  # by the world's time


# The level, as data


def describe() -> dict[str, object]:
    gravity = min(4.5 + level / 2, 8)
    fuel = max(100 - 5 * level, 60)
    burn = 9 * (54 / HEIGHT) ** 0.5  # a taller screen is a longer way down
    hills, pads = survey()
    stars = [(WIDTH * random.random(), HEIGHT * n / 24) for n in range(1, 12)]
    objects: dict[str, object] = {
        "star": {"box": (0.7, 0.7), "at": stars[:: 1 if HEIGHT > 60 else 2]},
        "earth": {"image": EARTH, "within": (99, 2 + HEIGHT / 8), "at": (12, HEIGHT / 6)},
        "ship": {
            "lines": SHIP,
            "thickness": 0.8,
            "pixel": True,
            "at": (random.uniform(0.3, 0.7) * WIDTH, 6),
            "velocity": (random.choice((-1, 1)) * min(2 + level, 9), 0),
            "acceleration": (0, gravity),
        },
        "ground": {"lines": hills, "thickness": 0.8, "pixel": True, "at": (0, 0)},
        "shard": {"lines": [(0, 0, 1, 1)], "thickness": 0.8, "at": [], "acceleration": (0, 30)},
    }
    rules: list[object] = [
        {"object": "ship", "hits": ("left", "right", "top"), "do": "stick"},
        {"object": "ship", "hits": ("ground", "bottom"), "do": "remove", "call": wreck},
    ]
    for pays, x, y in pads:
        pad, label = f"pad {pays}", {"text": f"x{pays}"}
        objects[pad] = {"box": (PAD_WIDTHS[pays], 2), "at": (x, y)}
        objects[f"label {pays}"] = dict(label, at=(x, y + 2 + world.measure(label)[1] / 2))
        touch = {"object": "ship", "hits": pad}
        rules.append(dict(touch, slower=SAFE_SPEED, do="stop", set={"pays": pays}, call=land))
        rules.append(dict(touch, faster=SAFE_SPEED, do="remove", call=wreck))
    return {
        "variables": {"fuel": fuel, "pays": 0},
        "objects": objects,
        "keys": [
            thruster("up", (0, -17), burn, MAIN_FLAME),
            thruster("left", (-10, 0), burn / 3, RIGHT_FLAME),
            thruster("right", (10, 0), burn / 3, LEFT_FLAME),
        ],
        "rules": rules,
    }


def thruster(button: str, push: object, burn: float, flame: object) -> dict[str, object]:
    return {
        "key": button,
        "object": "ship",
        "accelerate": push,
        "burn": {"fuel": burn},
        "show": {"lines": flame, "thickness": 0.8},
    }


def survey() -> tuple[list[list[float]], list[tuple[int, float, float]]]:
    """New terrain: the line of each hill, and what each pad pays with its middle."""
    sites = [1, 3] if level < 3 else [2, 5, 0] if level < 7 else [3, 5, 0]  # 0 is a rift
    spare = WIDTH - sum([PAD_WIDTHS.get(pays, RIFT) for pays in sites])
    shares = [random.uniform(1, 2) for _ in range(len(sites) + 1)]
    relief = min(HEIGHT * 0.3, 34)
    floor = HEIGHT - 2 - world.measure({"text": "x"})[1]
    hills, pads = [], []
    x, y = 0.0, floor - relief * random.random()
    for share in shares:
        end = x + spare * share / sum(shares)
        pays = sites.pop(random.randrange(len(sites))) if sites else -1
        end_y = floor - relief * random.random() / 3 if pays else HEIGHT
        hills.append(hill(x, y, end, end_y, floor, floor - relief))
        x, y = end + PAD_WIDTHS.get(pays, RIFT), end_y
        if pays > 0:
            pads.append((pays, (end + x) / 2, y))
    return hills, pads


def hill(x: float, y: float, end: float, end_y: float, floor: float, sky: float) -> list[float]:
    """A jagged line that is higher than both its ends, so each pad lies in a hollow."""
    steps = max(2, round((end - x) / 4.5))
    foot = min(y, end_y, floor) - 1
    line = [x, y]
    for step in range(1, steps):
        arch = min(step, steps - step) / (steps // 2)
        jag = random.uniform(0.75, 1) if step % 2 else random.uniform(0.25, 0.6)
        line += [x + (end - x) * step / steps, foot + (sky - foot) * jag * (0.4 + 0.6 * arch)]
    return line + [end, end_y]


# What a flight can end in


def land(ship: arcade.Thing, pad: arcade.Thing, edge: str) -> None:
    pays = int(world.variables["pays"])
    game.score += POINTS * pays + fuel_left()
    snail.play("d=16,o=6,b=140:c,g,e,4c7")
    game.pause("Landed!", f"{POINTS} x{pays} + {fuel_left()} fuel", then=next_moon)


def wreck(ship: arcade.Thing, obstacle: arcade.Thing, edge: str) -> None:
    global verdict, wrecked_at
    verdict, wrecked_at = "Too fast" if "pad" in obstacle.name else "Off the pad", world.time
    for velocity in SHARDS:
        world.spawn("shard", ship.at, velocity)
    snail.play("d=32,o=3,b=120:g,c,f#,c#,e,8c")


def lose_ship() -> None:
    global ships
    ships -= 1
    if ships:
        game.pause(verdict, f"{ships} ships left" if ships > 1 else "Last ship", then=fly)
    else:
        game.over(f"On moon {level}")


def fuel_left() -> int:
    """Rounded up, so that 0 means empty."""
    return -int(-world.variables["fuel"] // 1)


def fly() -> None:
    global verdict, wrecked_at
    verdict, wrecked_at = f"Moon {level}", 0
    world.load({})  # so that two moons are never in RAM together
    world.load(moon)
    world.play()
    snail.play("d=16,o=5,b=140:c,g")


def next_moon() -> None:
    global level, moon
    level += 1
    moon = describe()
    fly()


def new_game() -> None:
    global level, ships
    level, ships = 0, SHIPS
    next_moon()


game = snail.game("Lunar Lander", new_game, art=TITLE, about="Arrows thrust")


# The hooks


def start() -> None:
    snail.ink("fast")
    old_best = snail.load()  # where version 1.0 kept it
    if 0 < len(old_best) < 9 and not old_best.strip("0123456789") and int(old_best) > game.best:
        game.best = int(old_best)


def tick() -> None:
    global verdict
    if wrecked_at and world.time > wrecked_at + 0.5:  # the shards have flown
        lose_ship()
        return
    fuel = world.variables["fuel"]
    world.tick()
    if not wrecked_at and not world.variables["pays"]:
        excess = world["ship"].speed - SAFE_SPEED
        verdict = "Safe to land" if excess < 0 else f"TOO FAST +{int(excess) + 1}"
        if world.variables["fuel"] < fuel:
            snail.tone(random.randrange(60, 110), 70)  # the engine's rumble


def draw() -> None:
    snail.status(f"Fuel {fuel_left()}", verdict)
    world.draw()
