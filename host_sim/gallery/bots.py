"""Bots for the games. Each looks at the app's variables, and says which keys to press."""

from typing import Any

App = dict[str, Any]


def snake(app: App) -> set[str]:
    """Take the free neighbour nearest the apple."""

    def cost(way: int) -> tuple[bool, int]:
        x, y = app["beyond"](app["head"], way)
        blocked = app["field"][x, y] not in (None, app["APPLE"], app["GOLDEN"])
        return blocked, abs(x - app["apple"][0]) + abs(y - app["apple"][1])

    way = min(range(4), key=cost)
    return set() if way == app["ways"][-1] else {app["DIRECTIONS"][way]}


def tetris(app: App) -> str:
    """The next key on the way to the lowest place that covers the fewest holes."""
    fits, shapes = app["fits"], app["shape"]

    def cost(place: tuple[int, int]) -> int:
        turn, left = place
        top = next(row for row in range(1, 20) if not fits(turn, left, row + 1))
        cells = {(left + x, top + y) for x, y in shapes[turn]}
        under = {(x, y + 1) for x, y in cells if y < 19} - cells
        holes = sum(not app["well"][y] >> x & 1 for x, y in under)
        return 9 * holes - sum(y for _, y in cells)

    places = [(turn, left) for turn in range(4) for left in range(-2, 10) if fits(turn, left, 1)]
    turn, left = min(places, key=cost)
    if turn != app["turn"]:
        return "up"
    return "ok" if left == app["left"] else "left" if left < app["left"] else "right"


def lander(app: App, pad: str, frame: float) -> set[str]:
    """Cross to the pad above the hills, then sink on to it. A frame lasts `frame` seconds."""
    game = app["world"]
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


def breakout(app: App, slack: float = 3) -> set[str]:
    """Stand where the lowest falling ball will come down."""
    game = app["world"]
    ball = max(game.all("ball"), key=lambda ball: (ball.velocity[1] > 0, ball.at[1]))
    (x, y), (vx, vy) = ball.at, ball.velocity
    if not vy:
        return {"ok"}
    if vy > 0:
        span = game.width - ball.size[0]
        x += vx * (game["paddle"].at[1] - 3 - y) / vy - ball.size[0] / 2
        x = span - abs(span - x % (2 * span)) + ball.size[0] / 2
    away = x - game["paddle"].at[0]
    return set() if abs(away) < slack else {"right" if away > 0 else "left"}


def trail(app: App) -> set[str]:
    """Run right. Jump at a wall, a drop or a danger, and steer on to ground when falling."""
    world = app["world"]
    hero = world["snail"]
    (x, y), tile = hero.at, app["TILE"]

    def is_solid(ahead: float, below: float) -> bool:
        return world.map[int((x + ahead) // tile), int((y + below) // tile)] in "#:="

    def has_floor(ahead: float) -> bool:
        return any(is_solid(ahead, below) for below in range(4, 48, tile))

    def is_near(name: str, reach: float, height: float) -> bool:
        return any(0 < t.at[0] - x < reach and abs(t.at[1] - y) < height for t in world.all(name))

    if not world.is_grounded(hero):
        lands_here = hero.velocity[1] > 0 and has_floor(0) and not has_floor(tile)
        return set() if lands_here else {"right"}
    danger = is_near("thorns", 22, 6) or is_near("beetle", 26, 6)
    return {"right", "ok"} if danger or is_solid(14, 0) or not is_solid(5, 6) else {"right"}
