"""The games' figures, on the OLED. Frames that change nothing would flatter, and are left out."""

from host_sim.bench.scenes import Figures, pauses, times
from host_sim.bench.stopwatch import NotMeasured, Setup, Stopwatch, program
from host_sim.player import TAP_MS

_APP = "shell.stack[1].globals"


def _started(setup: Setup, app: str, helpers: bytes = b"") -> Stopwatch:
    watch = Stopwatch.of_shell(setup, app=app, helpers=helpers)
    first = len(watch.frames)
    watch.hold("ok", TAP_MS)
    watch.until(lambda: len(watch.frames) > first)
    watch.frames.clear()
    return watch


def _finish(watch: Stopwatch) -> None:
    """Charge each frame with the wait that a garbage collection caused it."""
    watch.board.serial.send(b"slack\r")
    watch.hold("left", TAP_MS)
    watch.timeline.charge_ticks(watch.answer())


def snake(setup: Setup) -> Figures:
    watch = _started(setup, "snake", program("long_snake"))
    runs = {}
    for length in 3, 200:
        steps = watch.ask(f"lay_snake({_APP}, {length})", None)
        runs[f"snake-{length}"] = watch.await_frames(steps - 4)[1:]  # the first draws a new snake
        if watch.ask(f"{_APP}['phase']", None) != "play":
            raise NotMeasured("The snake died.")
    _finish(watch)
    yield from ((name, times(frames)) for name, frames in runs.items())


def tetris(setup: Setup) -> Figures:
    """Six pieces are turned, shifted, lowered and dropped. Gravity's moves count too."""
    watch = _started(setup, "tetris")
    for side, distance in ("left", 3), ("right", 3), ("left", 1), ("right", 2), *[("left", 2)] * 2:
        for button in ["down"] * 3 + ["up"] + [side] * distance + ["ok"]:
            watch.hold(button, TAP_MS)
            watch.wait(60)
    moves = [frame for frame in watch.frames if frame.size]
    _finish(watch)
    yield "tetris", times(moves)
    yield "pause", pauses(watch)


def _arcade(setup: Setup, app: str, holds: list[tuple[str, int]]) -> Figures:
    watch = _started(setup, app)
    for button, ms in holds:
        watch.hold(button, ms)
    frames = [frame for frame in watch.frames if frame.ticked and frame.size]
    _finish(watch)
    yield app, times(frames)
    yield "pause", pauses(watch)


def lander(setup: Setup) -> Figures:
    """Ten seconds with every thruster in use, and too little thrust to miss the ground."""
    burns = [("down", 600), ("up", 100), ("left", 150), ("right", 150), ("ok", TAP_MS)]
    return _arcade(setup, "lander", burns * 9)


def breakout(setup: Setup) -> Figures:
    """Ten seconds with the paddle on the move. OK serves again after a miss."""
    return _arcade(setup, "breakout", [("left", 250), ("right", 250), ("ok", TAP_MS)] * 17)
