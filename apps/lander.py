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
LINGER_MS = 900  # how long a landing or a wreck is in view before the box covers it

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

# On e-ink a frame is a quarter of a second, so one press is one short burn.
game = arcade.Game(120, 54, longest_step=0.25)
WIDTH, HEIGHT = game.width, game.height

phase = "title"  # then "flying", "paused", "down" and "report"
best = 0
score = 0
record = False
level = 1
ships = SHIPS
moon: dict[str, object] = {}
down_at = 0
outcome = ("", "")


# The level, as data


def describe() -> dict[str, object]:
    gravity = min(4.5 + level / 2, 8)
    fuel = max(100 - 5 * level, 60)
    burn = 9 * (54 / HEIGHT) ** 0.5  # a taller screen is a longer way down
    hills, pads = survey()
    objects: dict[str, object] = {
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
        objects[f"label {pays}"] = dict(label, at=(x, y + 2 + game.measure(label)[1] / 2))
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
    floor = HEIGHT - 2 - game.measure({"text": "x"})[1]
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
    global score, best, record
    pays, fuel = int(game.variables["pays"]), fuel_left()
    score += POINTS * pays + fuel
    if score > best:
        best, record = score, True
        snail.save(str(best))
    end_flight("Landed!", f"{POINTS} x{pays} + {fuel} fuel")


def wreck(ship: arcade.Thing, obstacle: arcade.Thing, edge: str) -> None:
    global ships
    ships -= 1
    for velocity in SHARDS:
        game.spawn("shard", ship.at, velocity)
    if ships:
        cause = "Too fast" if obstacle.name.startswith("pad") else "Wrecked"
        end_flight(cause, f"{ships} ships left" if ships > 1 else "Last ship")
    else:
        end_flight("Game over", f"New best {best}!" if record else f"{score}, best {best}")


def end_flight(heading: str, detail: str) -> None:
    global phase, down_at, outcome
    phase, down_at, outcome = "down", snail.now(), (heading, detail)


def fuel_left() -> int:
    """Rounded up, so that 0 means empty."""
    return -int(-game.variables["fuel"] // 1)


def next_flight() -> None:
    """A new game after the last ship, a new moon after a landing, else the same one again."""
    global score, record, level, ships, moon
    if not ships:
        score, record, level, ships = 0, False, 1, SHIPS
        moon = describe()
    elif game.variables["pays"]:
        level += 1
        moon = describe()
    game.load(moon)


# The hooks


def check(blob: str) -> bool:
    """A save is the best score."""
    return len(blob) < 9 and not blob.strip("0123456789")


def start() -> None:
    global best, moon
    blob = snail.load()
    best = int(blob) if blob and check(blob) else 0
    snail.ink("fast")
    moon = describe()
    game.load(moon)


def key(k: str) -> bool:
    global phase
    if k == "back" and phase in ("flying", "down"):
        phase = "paused" if phase == "flying" else "report"
        game.pause()
        return True
    if k == "ok" and phase in ("title", "paused", "report"):
        if phase == "report":
            next_flight()
        phase = "flying"
        game.play()
    return False


def tick() -> None:
    global phase
    if phase == "down" and snail.now() - down_at >= LINGER_MS:
        phase = "report"
        game.pause()
    else:
        game.tick()


def draw() -> None:
    if phase in ("flying", "paused"):
        speed = game["ship"].speed
        verdict = "Safe speed" if speed < SAFE_SPEED else "TOO FAST"
        snail.status(f"Fuel {fuel_left()}", f"{verdict} {int(speed)}")
    else:
        snail.status(f"Score {score}", f"Moon {level}")
    game.draw()

    if phase == "title":
        draw_box("Lunar Lander", f"Best {best}" if best else "Land slowly on a pad")
        snail.hint(ok="fly", up="thrust", left="thrust", right="thrust")
    elif phase == "paused":
        draw_box("Paused", f"Score {score}")
        snail.hint(ok="resume", back="leave")
    elif phase == "report":
        draw_box(*outcome)
        snail.hint(ok="fly on" if ships else "play again", back="leave")
    else:
        snail.hint("")


def draw_box(heading: str, detail: str) -> None:
    snail.box()
    snail.title(heading)
    snail.small(detail)
