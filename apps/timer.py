# name: Timer
# icon: clock
"""A kitchen timer. It counts on while the device sleeps, then wakes it, beeps and flashes."""

import snail

SECOND = 1000
MINUTE = 60 * SECOND
SHORTEST = 10 * SECOND
LONGEST = 180 * MINUTE
STEPS = {"up": MINUTE, "down": -MINUTE, "right": 10 * SECOND, "left": -10 * SECOND}

WAKE_AT = 5 * SECOND  # a tick can be late in sleep, so the last seconds are counted awake
FLASH = 400  # ms; ticks as fast as this keep the device from sleeping
RING_FOR = 10 * MINUTE  # after which it falls quiet, to spare the battery
BEEPS = "d=16,o=7,b=200:c,p,c,p,c,p,c"

# What is saved.
setting = 5 * MINUTE

phase = "set"  # then "run", "pause" and "ring"
length = 0  # of this run, with any time that was added to it
deadline = 0  # by snail.now(): ticks only read the clock, so late ones lose no time
left = 0  # below 0 once it has rung
inverted = False


def clock_face(ms: int) -> str:
    """Rounded up, so that 0:00 is the moment it rings."""
    minutes, seconds = divmod((ms + SECOND - 1) // SECOND, 60)
    return f"{minutes}:{seconds:02d}"


# The moves


def run(ms: int) -> None:
    global phase, deadline
    phase = "run"
    deadline = snail.now() + ms
    snail.every(SECOND)
    count_down()


def count_down() -> None:
    global phase, left, inverted
    left = deadline - snail.now()
    if left <= WAKE_AT:
        snail.wake()
    if left <= 0:
        phase, inverted = "ring", True
        snail.every(FLASH)
        snail.play(BEEPS)
    elif left < SECOND:
        snail.every(left)


def ring() -> None:
    global left, inverted
    left = deadline - snail.now()
    inverted = not inverted
    if -left >= RING_FOR:
        inverted = True
        snail.every(SECOND)
    elif inverted:
        snail.play(BEEPS)


def pause() -> None:
    global phase
    count_down()
    if phase == "run":
        phase = "pause"
        snail.every(0)


def add_minute() -> None:
    global length, deadline, left
    if left + MINUTE <= LONGEST:
        length += MINUTE
        deadline += MINUTE
        left += MINUTE
        if phase == "run":
            snail.every(SECOND)
            count_down()


def reset() -> None:
    global phase, inverted
    phase, inverted = "set", False
    snail.every(0)
    snail.play("")


# The save


def parse(blob: str) -> int:
    """The setting in a save such as "300s", or 0. The unit shows that no digit is missing."""
    digits = blob[:-1]
    if blob[-1:] != "s" or not 0 < len(digits) < 6 or digits.strip("0123456789"):
        return 0
    return int(digits) * SECOND if SHORTEST <= int(digits) * SECOND <= LONGEST else 0


def check(blob: str) -> bool:
    """For `snail lint`: a save is a time that the buttons can set."""
    return blob == "" or parse(blob) > 0


# The hooks


def start() -> None:
    global setting
    setting = parse(snail.load()) or setting
    snail.ink("fast")


def key(k: str) -> bool:
    global setting, length
    if phase == "set":
        if k in STEPS and SHORTEST <= setting + STEPS[k] <= LONGEST:
            setting += STEPS[k]
        elif k == "ok":
            snail.save(f"{setting // SECOND}s")
            length = setting
            run(setting)
        return False
    if phase == "ring":
        if k in ("ok", "back"):
            reset()
    elif k == "back":
        reset()
    elif k == "up":
        add_minute()
    elif k == "ok" and phase == "run":
        pause()
    elif k == "ok":
        run(left)
    return True


def tick() -> None:
    if phase == "run":
        count_down()
    else:
        ring()


def draw() -> None:
    snail.center(True)
    if phase == "set":
        snail.big(clock_face(setting))
        snail.hint(ok="start", up="min", down="min", left="sec", right="sec")
    elif phase == "ring":
        if inverted:
            snail.invert()
        snail.big("TIME!")
        snail.text(clock_face(-left // SECOND * SECOND) + " ago")
        snail.hint(ok="stop")
    else:
        snail.big(clock_face(left))
        if phase == "run":
            snail.bar(left, length)
        else:
            snail.small("Paused")
        snail.hint(ok="pause" if phase == "run" else "resume", up="+1", back="reset")
