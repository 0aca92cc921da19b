"""Bots for the arcade games. Each looks at the app's variables, and says which keys to hold."""


def lander(app, pad, frame):
    """Cross to the pad above the hills, then sink on to it. A frame lasts `frame` seconds."""
    game = app["game"]
    (x, y), (vx, vy) = game["ship"].at, game["ship"].velocity
    pad_x, pad_y = game[pad].at
    away = pad_x - x
    wanted_vx = max(-14, min(14, 0.7 * away))
    ground = min(min(line[1::2]) for line in app["moon"]["objects"]["ground"]["lines"])
    above = abs(away) < (game[pad].size[0] - game["ship"].size[0]) / 2 and abs(vx) < 3
    if above or y > ground - 3 and abs(away) < 5:
        wanted_vy = min(16, 4 + 0.35 * max(0, pad_y - 8 - y))
    else:
        wanted_vy = min(16, 0.5 * (ground - 7 - y))
    keys = {"up"} if vy > wanted_vy else set()
    if abs(wanted_vx - vx) > 5.2 * frame:  # half of what one burn changes
        keys.add("right" if wanted_vx > vx else "left")
    return keys


def breakout(app, slack=3):
    """Stand where the lowest falling ball will come down."""
    game = app["game"]
    ball = max(game.all("ball"), key=lambda ball: (ball.velocity[1] > 0, ball.at[1]))
    (x, y), (vx, vy) = ball.at, ball.velocity
    if vy > 0:
        span = game.width - ball.size[0]
        x += vx * (game["paddle"].at[1] - 3 - y) / vy - ball.size[0] / 2
        x = span - abs(span - x % (2 * span)) + ball.size[0] / 2
    away = x - game["paddle"].at[0]
    return set() if abs(away) < slack else {"right" if away > 0 else "left"}


def play_frame(sim, keys):
    """Tap these buttons together, and wait for the tick that sees them."""
    game = sim.globals["game"]
    ticked = game._ticked
    for down in True, False:
        for button in keys:
            sim.set_button(button, down)
        sim.run(12)
    sim.run(3000, lambda: game._ticked > ticked)
