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
WALLS = [
    ("oooooooooo", "oooooooooo", "oooooooooo"),
    ("....##....", "..oo##oo..", "oooo##oooo", "oooooooooo"),
    ("#o#o##o#o#", "o.o.oo.o.o", "o.o.oo.o.o", "#o#o##o#o#"),
    ("..o....o..", ".oooooooo.", "oo#oooo#oo", "o.oooooo.o", "..#....#.."),
    ("oooooooooo", "o........o", "o.######.o", "o........o", "##########"),
]

game = arcade.Game(120, 54, longest_step=0.14)
WIDTH, HEIGHT, DOT = game.width, game.height, game.dot
TALL = (HEIGHT / 54) ** 0.5  # on a taller screen the ball is faster and the bricks are thicker
PADDLE_Y = HEIGHT - 2

phase = "title"  # then "playing", "paused", "missed", "cleared" and "over"
best = 0
record = False
level = 1
speed = 0.0


# The level, as data


def describe(score: float, lives: float) -> dict[str, object]:
    # Bricks are laid in whole pixels, so that all the gaps between them are equal.
    across, down, gap = whole((WIDTH - 3) / 10), whole(4.5 * TALL), whole(1.4)
    left, top = whole((WIDTH - 10 * across + gap) / 2), whole(HEIGHT * 0.14)
    x, y = (across - gap) / 2, (down - gap) / 2
    places: dict[str, list[tuple[float, float]]] = {"o": [], "#": [], ".": []}
    for row, bricks in enumerate(WALLS[(level - 1) % len(WALLS)]):
        for column, brick in enumerate(bricks):
            places[brick].append((left + column * across + x, top + row * down + y))
    return {
        "variables": {
            "score": score,
            "lives": lives,
            "balls": 0,
            "bricks": len(places["o"]) + len(places["#"]),
        },
        "objects": {
            "paddle": {"box": (max(26 - 2 * level, 16), 2), "at": (WIDTH / 2, PADDLE_Y)},
            "ball": {"circle": 1.8, "at": []},
            "brick": {"box": (2 * x, 2 * y), "hollow": True, "at": places["o"]},
            "armour": {"box": (2 * x, 2 * y), "at": places["#"]},
            "prize": {"circle": 3.4, "hollow": True, "at": [], "velocity": (0, 16 * TALL)},
            "roof": {"box": (WIDTH, DOT), "at": (WIDTH / 2, DOT / 2)},
            "side": {
                "box": (DOT, HEIGHT),
                "at": [(x, HEIGHT / 2) for x in (DOT / 2, WIDTH - DOT / 2)],
            },
        },
        "keys": [
            {"key": "left", "object": "paddle", "move": (-100, 0)},
            {"key": "right", "object": "paddle", "move": (100, 0)},
        ],
        "rules": [
            {"object": "paddle", "hits": ("left", "right"), "do": "stick"},
            {"object": "ball", "hits": ("left", "right", "top"), "do": "bounce"},
            {"object": "ball", "hits": "bottom", "do": "remove", "add": {"balls": -1}},
            {"object": "ball", "hits": "paddle", "call": return_ball},
            {"object": "ball", "hits": ("brick", "armour"), "do": "bounce", "other": "remove"},
            {"object": "ball", "hits": "brick", "add": {"score": 10, "bricks": -1}, "call": drop},
            {"object": "ball", "hits": "armour", "add": {"score": 5}, "call": crack},
            {"object": "prize", "hits": ("paddle", "bottom"), "do": "remove"},
            {"object": "prize", "hits": "paddle", "add": {"score": 25}, "call": catch},
        ],
    }


def whole(units: float) -> float:
    """Rounded down to whole pixels."""
    return int(units / DOT) * DOT


# What the rules call


def heading(lean: float) -> tuple[float, float]:
    """An upward velocity, for a lean from -1 (far left) to 1 (far right)."""
    angle = STEEPEST + (FLATTEST - STEEPEST) * min(abs(lean), 1)
    return speed * math.sin(angle if lean > 0 else -angle), -speed * math.cos(angle)


def return_ball(ball: arcade.Thing, paddle: arcade.Thing, edge: str) -> None:
    global speed
    speed = min(speed + TALL, 70 * TALL)
    ball.velocity = heading((ball.at[0] - paddle.at[0]) / (paddle.size[0] / 2))


def crack(ball: arcade.Thing, armour: arcade.Thing, edge: str) -> None:
    game.spawn("brick", armour.at)


def drop(ball: arcade.Thing, brick: arcade.Thing, edge: str) -> None:
    if game.variables["balls"] == 1 and not game.all("prize") and not random.randrange(PRIZE_ODDS):
        game.spawn("prize", brick.at)


def catch(prize: arcade.Thing, paddle: arcade.Thing, edge: str) -> None:
    add_ball()


# The moves


def add_ball() -> None:
    game.variables["balls"] += 1
    game.spawn("ball", (game["paddle"].at[0], PADDLE_Y - 4), heading(random.uniform(-0.6, 0.6)))


def serve() -> None:
    global speed
    speed = min(33 + 3 * level, 55) * TALL
    for prize in game.all("prize"):
        prize.remove()
    add_ball()


def halt(why: str) -> None:
    global phase
    phase = why
    game.pause()
    keep_best()


def keep_best() -> None:
    global best, record
    if score() > best:
        best, record = score(), True
        snail.save(str(best))


def score() -> int:
    return int(game.variables["score"])


# The hooks


def check(blob: str) -> bool:
    """A save is the best score."""
    return len(blob) < 9 and not blob.strip("0123456789")


def start() -> None:
    global best
    blob = snail.load()
    best = int(blob) if blob and check(blob) else 0
    snail.ink("fast")
    game.load(describe(0, LIVES))


def stop() -> None:
    keep_best()


def key(k: str) -> bool:
    global phase, level, record
    if k == "back" and phase == "playing":
        halt("paused")
        return True
    if k == "ok" and phase != "playing":
        if phase == "over":
            level, record = 1, False
            game.load(describe(0, LIVES))
        elif phase == "cleared":
            level += 1
            game.load(describe(score(), min(game.variables["lives"] + 1, 5)))
        if phase != "paused":
            serve()
        phase = "playing"
        game.play()
    return False


def tick() -> None:
    game.tick()
    variables = game.variables
    if not variables["bricks"]:
        halt("cleared")
    elif not variables["balls"]:
        variables["lives"] -= 1
        halt("missed" if variables["lives"] else "over")


def draw() -> None:
    lives = int(game.variables["lives"])
    snail.status(f"Score {score()}", f"Lives {lives}")
    game.draw()

    if phase == "playing":
        snail.hint("")
    elif phase == "title":
        draw_box("Breakout", f"Best {best}")
        snail.hint(ok="serve", left="move", right="move")
    elif phase == "paused":
        draw_box("Paused", f"Wall {level}", "resume")
    elif phase == "missed":
        draw_box("Missed", f"{lives} lives left" if lives > 1 else "Last life", "serve")
    elif phase == "cleared":
        draw_box("Cleared!", f"On to wall {level + 1}", "serve")
    else:
        result = f"New best {best}!" if record else f"{score()}, best {best}"
        draw_box("Game over", result, "play again")


def draw_box(title: str, detail: str, ok: str = "") -> None:
    snail.box()
    snail.title(title)
    snail.small(detail)
    if ok:
        snail.hint(ok=ok, back="leave")
