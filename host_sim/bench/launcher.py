"""Starting, moving about in the launcher, and opening Billy."""

from statistics import median

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, times
from host_sim.bench.timeline import Frame
from host_sim.drive import build


def launcher_oled(setup: Setup) -> Figures:
    watch = Stopwatch.starting_shell(setup)
    first = watch.frames[0]
    yield "start-oled", [first.ms]
    yield "start-press", [_press_at_once(watch, "down").ended - first.began]

    before = watch.press("back")
    watch.wait(2000)
    after = watch.press("back")
    busy = watch.timeline.meter.busy_between(before.usage, after.usage)
    yield "idle", [100 * busy / (after.ended - before.ended)]

    waits = []
    for turn in range(30):
        watch.wait(turn * 0.37)  # so that presses fall all over the keypad's scan
        waits.append(watch.press("back").began - watch.pressed_at)
    yield "latency", waits


def launcher_eink(setup: Setup) -> Figures:
    watch = Stopwatch.starting_shell(setup, "eink29")
    yield "start-eink", [watch.frames[0].ms]


def billy(setup: Setup) -> Figures:
    watch = Stopwatch.starting_shell(setup).rest()
    watch.select("billy.py")
    watch.tap("ok")
    opened_at = watch.pressed_at
    first_hand = _press_at_once(watch, "ok")
    deals, waits = [], []
    for _ in range(15):
        watch.press("down")  # stand
        watch.press("ok")  # on to the next bet
        deals.append(watch.press("ok"))
        waits.append(deals[-1].ended - watch.pressed_at)
    if watch.ask("shell.app.globals['phase']", "right") == "bet":
        raise NotMeasured("Billy did not deal.")
    # Whatever the first hand took beyond a later one was put off from the opening, and counts.
    yield "open", [first_hand.ended - median(waits) - opened_at]
    yield "deal", times(deals)


def few_apps(setup: Setup) -> Figures:
    yield "move-10", _cursor_moves(setup, 10)


def many_apps(setup: Setup) -> Figures:
    yield "move-100", _cursor_moves(setup, 100)


def _press_at_once(watch: Stopwatch, button: str) -> Frame:
    """Hold a button from this moment until the picture changes, and return that frame."""
    shown = len(watch.frames)
    watch.push(button)
    watch.until(lambda: any(frame.size for frame in watch.frames[shown:]))
    answer = watch.frames[-1]
    watch.release()
    watch.rest()
    return answer


def _cursor_moves(setup: Setup, count: int) -> list[float]:
    files: dict[str, bytes | None] = dict.fromkeys(build.bundled_apps())
    files |= {f"apps/app{number:03}.py": b"def draw(): pass\n" for number in range(count)}
    watch = Stopwatch.starting_shell(setup, files=files).rest()
    return times(watch.press(button) for button in (["down"] * 9 + ["up"] * 9) * 2)
