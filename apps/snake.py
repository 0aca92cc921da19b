# name: Snake
# icon: snake
"""Eat apples, grow, and do not bite anything else."""

import random

import snail

MOVES = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIRECTIONS = ("up", "right", "down", "left")  # in the order of MOVES
RIGHT = 1

HEAD, BODY, APPLE, GOLDEN, OBSTACLE = "solid", "block", "ball", "hollow", "checker"

FIRST_STEP_MS = 200
FASTER_PER_APPLE_MS = 5
FASTEST_STEP_MS = 50
GOLDEN_POINTS = 5
GOLDEN_MS = 6000

OPTIONS = ("Walls wrap", "Obstacles", "Gold apples")
WRAP, OBSTACLES, GOLD = range(3)

# What is saved.
best = 0
chosen = [False, False, False]

phase = "menu"  # then "play", "paused" and "over"
cursor = 0
field = snail.grid()
# For each cell of the body, the way to the next. The tail follows it, so no step walks the snake.
trail = bytearray(field.columns * field.rows)
head = tail = apple = (0, 0)
heading = RIGHT  # of the last step made
wanted = RIGHT  # for the next one
score = eaten = golden_left = 0
headline = reason = ""
is_record = False


# The rules


def step_ms() -> int:
    return max(FASTEST_STEP_MS, FIRST_STEP_MS - FASTER_PER_APPLE_MS * eaten)


def beyond(cell: tuple[int, int], way: int) -> tuple[int, int]:
    dx, dy = MOVES[way]
    return (cell[0] + dx) % field.columns, (cell[1] + dy) % field.rows


def new_game() -> None:
    global head, tail, heading, wanted, score, eaten, is_record
    field.clear()
    x, y = field.columns // 2, field.rows // 2
    head, tail = (x, y), (x - 2, y)
    for cell in tail, (x - 1, y), head:
        field[cell] = HEAD if cell == head else BODY
        trail[cell[1] * field.columns + cell[0]] = RIGHT
    heading = wanted = RIGHT
    score = eaten = 0
    is_record = False
    if chosen[OBSTACLES]:
        scatter_obstacles()
    drop_apple()
    resume()


def scatter_obstacles() -> None:
    """They stand apart and off the starting row, so they make no dead end and no ambush."""
    for x in range(2, field.columns - 2, 3):
        for y in range(2, field.rows - 2, 3):
            if y != head[1] and random.randrange(3) == 0:
                field[x, y] = OBSTACLE


def drop_apple() -> bool:
    """Put an apple on a free cell; False if there is none."""
    global apple, golden_left
    cells = len(trail)
    for attempt in range(16 + cells):
        # Guessing is quick while there is room. On a crowded board, every cell gets its turn.
        at = random.randrange(cells) if attempt < 16 else attempt - 16
        apple = at % field.columns, at // field.columns
        if field[apple] is None:
            golden = chosen[GOLD] and random.randrange(10) == 0
            field[apple] = GOLDEN if golden else APPLE
            golden_left = GOLDEN_MS if golden else 0
            return True
    return False


def step() -> None:
    global head, tail, heading
    heading = wanted
    ahead = beyond(head, heading)
    wrapped = abs(ahead[0] - head[0] + ahead[1] - head[1]) > 1
    found = field[ahead]
    if wrapped and not chosen[WRAP]:
        end("You hit the wall.")
    elif found == OBSTACLE:
        end("You hit a rock.")
    elif found == BODY and ahead != tail:  # the tail leaves first, so its cell is free
        end("You bit yourself.")
    else:
        trail[head[1] * field.columns + head[0]] = heading
        if ahead != apple:
            field[tail] = None
            tail = beyond(tail, trail[tail[1] * field.columns + tail[0]])
        field[head] = BODY
        field[ahead] = HEAD
        head = ahead
        if ahead == apple:
            eat(GOLDEN_POINTS if found == GOLDEN else 1)
        elif golden_left:
            age_golden_apple()


def eat(points: int) -> None:
    global score, eaten, best, is_record
    score += points
    eaten += 1
    if score > best:
        best = score
        is_record = True
    if drop_apple():
        snail.every(step_ms())
    else:
        end("The board is full!", "You win")


def age_golden_apple() -> None:
    """It ages by steps, so neither a pause nor a slow panel uses its time up."""
    global golden_left
    golden_left = max(0, golden_left - step_ms())
    if not golden_left:
        field[apple] = None
        drop_apple()


def resume() -> None:
    global phase
    phase = "play"
    snail.every(step_ms())


def pause() -> None:
    global phase
    phase = "paused"
    snail.every(0)


def end(why: str, outcome: str = "Game over") -> None:
    global phase, headline, reason
    phase, headline, reason = "over", outcome, why
    snail.every(0)
    stop()


# The save


def parse(blob: str) -> list[int]:
    """The best score and the three options, or nothing."""
    words = blob.split()
    if len(words) == 4 and not any(word.strip("0123456789") for word in words):
        return [int(word) for word in words]
    return []


def check(blob: str) -> bool:
    return blob == "" or bool(parse(blob))


# The hooks


def start() -> None:
    global best, chosen
    saved = parse(snail.load()) or [0, 0, 0, 0]
    best, chosen = saved[0], [bool(number) for number in saved[1:]]
    snail.ink("fast")


def stop() -> None:
    snail.save(" ".join(str(int(number)) for number in [best] + list(chosen)))


def key(k: str) -> bool:
    global phase, cursor, wanted
    if phase == "play":
        if k == "back":
            pause()
            return True
        if k in DIRECTIONS and DIRECTIONS.index(k) != (heading + 2) % 4:
            wanted = DIRECTIONS.index(k)
    elif k == "ok" and phase == "paused":
        resume()
    elif k == "ok":
        new_game()
    elif phase == "over" and k == "back":
        phase = "menu"
        return True
    elif phase == "menu" and k in ("up", "down"):
        cursor = (cursor + (1 if k == "down" else -1)) % len(OPTIONS)
    elif phase == "menu" and k in ("left", "right"):
        chosen[cursor] = not chosen[cursor]
    return False


def tick() -> None:
    step()


def draw() -> None:
    if phase == "menu":
        snail.status("Snake", f"Best {best}")
        snail.rule()
        for at, option in enumerate(OPTIONS):
            snail.row(option, at == cursor, "on" if chosen[at] else "off")
        snail.hint(ok="play", left="change", right="change")
        return

    snail.status(f"Score {score}", f"Best {best}")
    snail.board(field)
    if phase == "paused":
        snail.box()
        snail.title("Paused")
        snail.hint(ok="resume", back="leave")
    elif phase == "over":
        snail.box()
        snail.title(headline)
        snail.small(f"New record: {score}!" if is_record else reason)
        snail.hint(ok="again", back="options")
    else:
        snail.hint()
