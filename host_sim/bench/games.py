"""The games' figures, on the OLED."""

from itertools import cycle

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, costs, program, times
from host_sim.player import TAP_MS

_FRAMES_OF_PLAY = 1000
_LATE_MS = 50
_LONGEST_PLAY_MS = 300_000


def snake(setup: Setup) -> Figures:
    watch = _started(setup, "snake", program("long_snake"))
    for length in 3, 200:
        steps = watch.ask(f"lay_snake(shell.app.globals, {length})", None)
        frames = watch.await_frames(steps - 4)[1:]  # the first draws a whole new snake
        if not watch.ask("shell.stack[1].globals['game'].under_way", None):
            raise NotMeasured("The snake died.")
        yield f"snake-{length}", times(frames)


def tetris(setup: Setup) -> Figures:
    """Six pieces are turned, shifted, lowered and dropped. Gravity's moves count too."""
    watch = _started(setup, "tetris")
    for side, distance in ("left", 3), ("right", 3), ("left", 1), ("right", 2), *[("left", 2)] * 2:
        for button in ["down"] * 3 + ["up"] + [side] * distance + ["ok"]:
            watch.hold(button, TAP_MS)
            watch.wait(60)
    yield "tetris", times(frame for frame in watch.frames if frame.size)


def lander(setup: Setup) -> Figures:
    """Every thruster is in use, with too little thrust to miss the ground. OK flies again."""
    burns = [("down", 600), ("up", 100), ("left", 150), ("right", 150), ("ok", TAP_MS)]
    yield from _play(_started(setup, "lander"), "lander", burns)


def breakout(setup: Setup) -> Figures:
    """The paddle is always on the move. OK serves again after a miss."""
    watch = _started(setup, "breakout")
    yield from _play(watch, "breakout", [("left", 250), ("right", 250), ("ok", TAP_MS)])
    watch.board.serial.send(b"collection_ms()\r")
    watch.hold("left", 100)
    yield "pause", [watch.answer()]


def _started(setup: Setup, app: str, helpers: bytes = b"") -> Stopwatch:
    watch = Stopwatch.starting_shell(setup, app=app, helpers=helpers).rest()
    watch.tap("ok")
    watch.frames.clear()
    return watch


def _play(watch: Stopwatch, app: str, holds: list[tuple[str, int]]) -> Figures:
    script = cycle(holds)
    while len(beats := watch.timeline.beats(watch.frames)) < _FRAMES_OF_PLAY:
        if watch.chip.now > _LONGEST_PLAY_MS:
            raise NotMeasured(f"The game drew only {len(beats)} frames in play.")
        watch.hold(*next(script))
    beats = beats[:_FRAMES_OF_PLAY]
    yield app, costs(beats)
    yield f"{app}-late", [sum(beat.gap > _LATE_MS for beat in beats)]
    yield f"{app}-gap", [beat.gap for beat in beats]
