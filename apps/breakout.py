# name: Breakout
# icon: bricks
"""Knock down the wall. The ball leaves the paddle at an angle set by where it lands."""

import math
import random

import snail
from snail import arcade

LIVES = 3
PRIZE_ODDS = 10  # one brick in this many drops a second ball to catch
STEEPEST, FLATTEST = 0.2, 1.05  # the ball's angle from straight up, in radians

# An o takes one hit. A # takes two: the first turns it into an o.
WALLS = (
    "oooooooooo oooooooooo oooooooooo",
    "....##.... ..oo##oo.. oooo##oooo oooooooooo",
    "#o#o##o#o# o.o.oo.o.o o.o.oo.o.o #o#o##o#o#",
    "..o....o.. .oooooooo. oo#oooo#oo o.oooooo.o ..#....#..",
    "oooooooooo o........o o.######.o o........o ##########",
)
BALL = ".##. #### #### .##."
PRIZE = "..###.. .#...#. #..#..# #.###.# #..#..# .#...#. ..###.."
TITLE = """
###.###.###.###
###.###.###.###
...............
#.###.....###.#
#.###.....###.#
.......##......
.......##......
.....#.........
....#..........
...............
.#######.......
"""

world = arcade.Game(92, 48, longest_step=0.14, pixel_art=True)
WIDTH, HEIGHT = int(world.width), int(world.height)
TALL = (HEIGHT / 54) ** 0.5  # on a taller screen the ball is faster and the bricks are thicker

level = 1
lives = LIVES
speed = 0.0
serve_at = 0.0  # while the ball waits on the paddle, the world's time at which it will leave


# The level, as data


def slab(width: int, height: int, inside: str) -> dict[str, object]:
    """A picture with round corners, filled with # or with dots."""
    edge, middle = "." + "#" * (width - 2) + ".", "#" + inside * (width - 2) + "#"
    return {"image": [edge] + [middle] * (height - 2) + [edge]}


def describe() -> dict[str, object]:
    across, down = (WIDTH - 4) // 10, max(5, HEIGHT // 14)
    places: dict[str, list[tuple[float, float]]] = {"o": [], "#": [], ".": []}
    for row, bricks in enumerate(WALLS[(level - 1) % len(WALLS)].split()):
        for column, brick in enumerate(bricks):
            x = WIDTH / 2 + (column - 4.5) * across
            places[brick].append((x, HEIGHT // 8 + row * down + (down - 1) / 2))
    paddle = slab(max(26 - 2 * level, 16) * WIDTH // 120, 3, "#")
    return {
        "variables": {"balls": 0, "bricks": len(places["o"] + places["#"])},
        "objects": {
            "paddle": dict(paddle, at=(WIDTH / 2, HEIGHT - 2.5)),
            "ball": {"image": BALL, "at": []},
            "brick": dict(slab(across - 1, down - 1, "."), at=places["o"]),
            "armour": dict(slab(across - 1, down - 1, "#"), at=places["#"]),
            "prize": {"image": PRIZE, "mask": True, "at": [], "velocity": (0, 16 * TALL)},
            "roof": {"box": (WIDTH, 1), "at": (WIDTH / 2, 0.5)},
            "side": {"box": (1, HEIGHT), "at": [(0.5, HEIGHT / 2), (WIDTH - 0.5, HEIGHT / 2)]},
        },
        "keys": [
            {"key": "left", "object": "paddle", "move": (-0.8 * WIDTH, 0)},
            {"key": "right", "object": "paddle", "move": (0.8 * WIDTH, 0)},
        ],
        "rules": [
            {"object": "paddle", "hits": ("left", "right"), "do": "stick"},
            {"object": "ball", "hits": ("left", "right", "top"), "do": "bounce"},
            {"object": "ball", "hits": "bottom", "do": "remove", "add": {"balls": -1}},
            {"object": "ball", "hits": "paddle", "call": return_ball},
            {"object": "ball", "hits": ("brick", "armour"), "do": "bounce", "other": "remove"},
            {"object": "ball", "hits": "brick", "add": {"bricks": -1}, "call": smash},
            {"object": "ball", "hits": "armour", "call": crack},
            {"object": "prize", "hits": ("paddle", "bottom"), "do": "remove"},
            {"object": "prize", "hits": "paddle", "call": catch},
        ],
    }


# What the rules call


def heading(lean: float) -> tuple[float, float]:
    """An upward velocity, for a lean from -1 (far left) to 1 (far right)."""
    angle = STEEPEST + (FLATTEST - STEEPEST) * min(abs(lean), 1)
    return speed * math.sin(angle if lean > 0 else -angle), -speed * math.cos(angle)


def return_ball(ball: arcade.Thing, paddle: arcade.Thing, edge: str) -> None:
    global speed
    speed = min(speed + TALL, 70 * TALL)
    ball.velocity = heading((ball.at[0] - paddle.at[0]) / (paddle.size[0] / 2))
    snail.tone(440, 30)


def crack(ball: arcade.Thing, armour: arcade.Thing, edge: str) -> None:
    world.spawn("brick", armour.at)
    game.score += 5
    snail.tone(220, 30)


def smash(ball: arcade.Thing, brick: arcade.Thing, edge: str) -> None:
    game.score += 10
    snail.tone(1500 - 1500 * brick.at[1] / HEIGHT, 30)  # a higher row has a higher note
    if len(world.all("ball") + world.all("prize")) == 1 and not random.randrange(PRIZE_ODDS):
        world.spawn("prize", brick.at)


def catch(prize: arcade.Thing, paddle: arcade.Thing, edge: str) -> None:
    game.score += 25
    launch(add_ball())


# The moves


def add_ball() -> arcade.Thing:
    world.variables["balls"] += 1
    return world.spawn("ball", (world["paddle"].at[0], HEIGHT - 7))


def launch(ball: arcade.Thing) -> None:
    global serve_at
    serve_at, ball.velocity = 0, heading(random.uniform(-0.6, 0.6))
    snail.tone(660, 60)


def next_ball() -> None:
    global speed, serve_at
    speed, serve_at = min(33 + 3 * level, 55) * TALL, world.time + 2
    for prize in world.all("prize"):
        prize.remove()
    add_ball()


def next_wall() -> None:
    global level, lives
    level, lives = level + 1, min(lives + 1, 5)
    world.load({})  # so that two walls are never in RAM together
    world.load(describe())
    next_ball()
    world.play()
    snail.play("d=16,o=5,b=160:c,g,c6")


def new_game() -> None:
    global level, lives
    level, lives = 0, LIVES - 1
    next_wall()


game = snail.game("Breakout", new_game, art=TITLE, about="OK serves")


# The hooks


def start() -> None:
    snail.ink("fast")
    old_best = snail.load()  # where version 1.0 kept it
    if 0 < len(old_best) < 9 and not old_best.strip("0123456789") and int(old_best) > game.best:
        game.best = int(old_best)


def key(k: str) -> None:
    if k == "ok" and serve_at:
        launch(world["ball"])


def tick() -> None:
    global lives
    world.tick()
    if not world.variables["bricks"]:
        snail.play("d=16,o=6,b=160:c,e,g,4c7")
        game.pause("Cleared!", f"On to wall {level + 1}", then=next_wall)
    elif not world.variables["balls"]:
        lives -= 1
        snail.play("d=16,o=4,b=160:g,e,8c")
        if lives:
            next_ball()
        else:
            game.over(f"At wall {level}")
    elif serve_at:
        world["ball"].at = world["paddle"].at[0], HEIGHT - 7
        if world.time > serve_at:
            launch(world["ball"])


def draw() -> None:
    snail.status(f"Score {game.score}", f"Lives {lives}")
    world.draw()
