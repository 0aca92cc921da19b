"""The games' figures, on the OLED."""

from dataclasses import replace
from itertools import cycle

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, costs, program, times
from host_sim.bench.timeline import Beat
from host_sim.player import TAP_MS

_FRAMES_OF_PLAY = 1000
_LATE_MS = 50
_SCROLLED = 700  # bytes on the bus; far more than a few sprites take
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
    burns = [("", 800), ("ok", TAP_MS), ("up", 100), ("left", 150), ("right", 150)]
    yield from _play(_started(setup, "lander"), "lander", burns)


def breakout(setup: Setup) -> Figures:
    """The paddle is on the move, but for the rests after which OK can start another game."""
    watch = _started(setup, "breakout")
    sweeps = [("left", 250), ("right", 250), ("ok", TAP_MS)] * 6
    yield from _play(watch, "breakout", [*sweeps, ("", 800)])
    watch.board.serial.send(b"collection_ms()\r")
    watch.hold("left", 100)
    yield "pause", [watch.answer()]


def trail(setup: Setup) -> Figures:
    """The snail runs right and jumps until it is hurt. Only frames that scroll are counted."""
    watch, beats = _started(setup, "trail"), list[Beat]()
    while len(beats) < _FRAMES_OF_PLAY:
        if watch.chip.now > _LONGEST_PLAY_MS:
            raise NotMeasured(f"The game scrolled in only {len(beats)} frames.")
        for _ in range(10):
            watch.push("right")
            watch.push("ok")
            watch.wait(TAP_MS)
            watch.board.rig.pressed.remove("ok")
            watch.wait(900)
        watch.release()
        watch.wait(1000)
        watch.hold("ok", TAP_MS)
        # A tick that does not scroll ends a run of beats, as one that stops the ticks does.
        frames = [
            replace(f, retimed=f.retimed or f.ticked and f.size < _SCROLLED) for f in watch.frames
        ]
        beats = watch.timeline.beats(frames)[:_FRAMES_OF_PLAY]
    yield "trail-rate", [1000 * len(beats) / sum(beat.gap for beat in beats)]
    yield from _figures("trail", beats)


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
        button, ms = next(script)
        if button:
            watch.hold(button, ms)
        else:
            watch.wait(ms)
    yield from _figures(app, beats[:_FRAMES_OF_PLAY])


def _figures(app: str, beats: list[Beat]) -> Figures:
    yield app, costs(beats)
    yield f"{app}-late", [sum(beat.gap > _LATE_MS for beat in beats)]
    yield f"{app}-gap", [beat.gap for beat in beats]
