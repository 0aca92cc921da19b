# name: Template
# icon: star
"""Catch what falls. Change anything: the simulator reloads when you save."""

import random

import snail

field = snail.grid()  # as many cells as fit this panel
basket = 0
ball_x = ball_y = 0


def new_game() -> None:
    """Runs at the start of each game, with the score at 0."""
    global basket
    basket = field.columns // 2
    drop()


game = snail.game("Template", new_game, about="LEFT and RIGHT to catch")


def drop() -> None:
    """Start a ball within reach, a little faster than the last."""
    global ball_x, ball_y
    reach = field.rows // 2
    ball_x = random.randint(max(0, basket - reach), min(field.columns - 1, basket + reach))
    ball_y = 0
    snail.every(max(80, 300 - 10 * game.score))


def key(k: str) -> None:
    """Runs for each press during play. BACK pauses by itself."""
    global basket
    if k == "left":
        basket = max(0, basket - 1)
    elif k == "right":
        basket = min(field.columns - 1, basket + 1)


def tick() -> None:
    """Runs at the period given to snail.every()."""
    global ball_y
    ball_y += 1
    if ball_y < field.rows - 1:
        return
    if ball_x == basket:
        game.score += 1
        snail.tone(880, 60)
        drop()
    else:
        game.over("You missed.")


def draw() -> None:
    """Describes the screen from the top down. Snailbox fits it to the panel."""
    field.clear()
    field[ball_x, ball_y] = "ball"
    field[basket, field.rows - 1] = "solid"
    snail.status(f"Score {game.score}", f"Best {game.best}")
    snail.board(field)
