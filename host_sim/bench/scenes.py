"""The shell's figures. A scene is one boot, and yields each row's samples as it gets them."""

import re
from collections.abc import Iterable, Iterator

from host_sim.bench.stopwatch import NotMeasured, Setup, Stopwatch, program
from host_sim.bench.timeline import Frame
from host_sim.drive import build

Figures = Iterator[tuple[str, list[float]]]

_LARGEST_APP = 24_576


def times(frames: Iterable[Frame]) -> list[float]:
    return [frame.ms for frame in frames]


def pauses(watch: Stopwatch) -> list[float]:
    return [end - start for start, end in watch.timeline.pauses]


def launcher_oled(setup: Setup) -> Figures:
    watch = Stopwatch.of_shell(setup)
    yield "start-oled", times(watch.frames[:1])
    yield "heap-oled", [watch.ask("free()")]
    waits = []
    for turn in range(30):
        watch.wait(turn * 0.37)  # so that presses fall all over the keypad's scan
        waits.append(watch.press("back").began - watch.timeline.pressed)
    yield "latency", waits
    watch.ask("select('billy')")
    opened = [watch.press("ok")]
    for _ in range(4):
        watch.press("back")
        opened.append(watch.press("ok"))
    yield "open", times(opened)
    deals = []
    for _ in range(15):
        deals.append(watch.press("ok"))
        if watch.ask("shell.stack[1].globals['phase']", "right") == "bet":
            raise NotMeasured("Billy did not deal.")
        watch.press("down")
        watch.press("ok")
    yield "deal", times(deals)


def launcher_eink(setup: Setup) -> Figures:
    watch = Stopwatch.of_shell(setup, "eink29")
    yield "start-eink", times(watch.frames[:1])
    yield "heap-eink", [watch.ask("free()")]


def _five_lines(setup: Setup, panel: str) -> Stopwatch:
    watch = Stopwatch.of_shell(setup, panel, "lines", {"apps/lines.py": program("five_lines")})
    if watch.ask("bool(shell.screen.layout.cut)", "left"):
        raise NotMeasured("The five lines do not fit the screen.")
    return watch


def text_oled(setup: Setup) -> Figures:
    watch = _five_lines(setup, "oled")
    yield "five-oled", times(watch.press("ok") for _ in range(40))
    yield "one-oled", times(watch.press("up") for _ in range(40))
    yield "unchanged", [watch.press("left").size for _ in range(5)]
    yield "pause", pauses(watch)


def text_eink(setup: Setup) -> Figures:
    watch = _five_lines(setup, "eink29")
    frames = [watch.press("ok") for _ in range(41)]  # enough to meet a cleaning refresh
    yield "five-eink", times(frames)
    yield "settled-eink", [frame.ms + frame.settled - frame.ended for frame in frames]


def _cursor_moves(setup: Setup, count: int) -> list[float]:
    files: dict[str, bytes | None] = dict.fromkeys(build.bundled_apps())
    files |= {f"apps/app{number:03}.py": b"def draw(): pass\n" for number in range(count)}
    watch = Stopwatch.of_shell(setup, files=files)
    return times(watch.press(button) for button in (["down"] * 9 + ["up"] * 9) * 2)


def few_apps(setup: Setup) -> Figures:
    yield "move-10", _cursor_moves(setup, 10)


def many_apps(setup: Setup) -> Figures:
    yield "move-100", _cursor_moves(setup, 100)


def largest_app() -> bytes:
    """Billy, grown to the size limit with renamed copies of its own functions."""
    source = build.bundled_apps()["apps/billy.py"]
    functions = re.findall(rb"(?ms)^def (.*?\n)(?=\n\n)", source)
    for number, function in enumerate(functions * 20):
        more = b"\n\ndef copy%d_" % number + function
        if len(source + more) <= _LARGEST_APP:
            source += more
    return source.ljust(_LARGEST_APP, b"\n")


def every_app(setup: Setup) -> Figures:
    watch = Stopwatch.of_shell(setup, files={"apps/largest.py": largest_app()})
    apps = [path[5:] for path in build.bundled_apps() if path.endswith(".py")]
    free = []
    for _ in range(setup.rounds):
        for app in apps:
            if watch.ask(f"select({app!r}) or len(shell.stack)") != 1:
                raise NotMeasured(f"BACK did not close the app before {app}.")
            watch.press("ok")
            watch.press("back")
        free.append(watch.ask("free()"))
    yield "leak", [free[0] - free[-1]]
    watch.ask("select('largest.py')")
    yield "largest", times([watch.press("ok")])


def saving(setup: Setup) -> Figures:
    watch = Stopwatch(setup, program("wear"))
    flash = watch.drive.flash
    watch.on_mark = lambda event: flash.chip.erases.clear() if event == "key" else None
    watch.await_frames(1)
    yield "erases", [flash.chip.erases.total()]
    yield "erases-fat", [flash.chip.erases[flash.drive_start]]
