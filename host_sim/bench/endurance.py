"""The heap and the flash: what is free at first, and what long use does to them."""

import random
import re

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, program, with_code_py
from host_sim.drive import build
from host_sim.player import TAP_MS
from snail.saves.transfer import make_inbox

_LARGEST_APP = 24_576
_PLAY_BUTTONS = ("ok", "ok", "up", "down", "left", "right")
_PRESSES_PER_VISIT = 8
_PRESS_EVERY_MS = 1000


def heap_oled(setup: Setup) -> Figures:
    yield "heap-oled", [_free_in_launcher(setup, "oled")]


def heap_eink(setup: Setup) -> Figures:
    yield "heap-eink", [_free_in_launcher(setup, "eink29")]


def empty_program(setup: Setup) -> Figures:
    free = Stopwatch(setup, program("empty"), files={"boot.py": None}).answer()
    yield "bare-heap-oled", [free]
    yield "bare-heap-eink", [free]


def largest_app() -> bytes:
    """Billy, grown to the size limit with renamed copies of its own functions."""
    source = build.bundled_apps()["apps/billy.py"]
    functions = re.findall(rb"(?ms)^def (.*?\n)(?=\n\n)", source)
    for number, function in enumerate(functions * 20):
        more = b"\n\ndef copy%d_" % number + function
        if len(source + more) <= _LARGEST_APP:
            source += more
    return source.ljust(_LARGEST_APP, b"\n")


def open_every_app(setup: Setup) -> Figures:
    """Each app is opened again and again, since going on to other apps soon brings a reload."""
    watch = Stopwatch.starting_shell(setup, files={"apps/largest.py": largest_app()}).rest()
    watch.tolerates_reloads = True
    lost = []
    for app in _bundled_apps():
        free = []
        for _ in range(setup.rounds):
            watch.select(app)
            watch.press("ok")
            watch.press("back")
            free.append(watch.ask("free_heap()"))
        lost.append(free[min(1, len(free) - 1)] - free[-1])  # the first round may end in a reload
    yield "leak", lost
    watch.select("largest.py")
    yield "largest", [watch.press("ok").ms]


def play_with_normal_text(setup: Setup) -> Figures:
    yield "memory-eink42", [_memory_errors_in_play(setup, large_text=False)]


def play_with_large_text(setup: Setup) -> Figures:
    yield "memory-eink42-large", [_memory_errors_in_play(setup, large_text=True)]


def saving(setup: Setup) -> Figures:
    watch = Stopwatch(setup, program("wear"))
    flash = watch.drive.flash
    watch.on_mark = lambda event: flash.chip.erases.clear() if event == "key" else None
    watch.await_frames(1)
    yield "erases", [flash.chip.erases.total()]
    yield "erases-fat", [flash.chip.erases[flash.drive_start]]


def _free_in_launcher(setup: Setup, panel: str) -> int:
    """After a move of the cursor, so that whatever a press makes the firmware load is loaded."""
    watch = Stopwatch(setup, with_code_py(program("heap")), panel)
    watch.answer()
    watch.wait(500)
    watch.rest().hold("down", TAP_MS)
    return int(watch.answer())


def _memory_errors_in_play(setup: Setup, large_text: bool) -> int:
    """Play every app on the panel with the largest frames, where a fragmented heap tells first."""
    inbox = make_inbox({"/settings": f"large={large_text:d}"}, nonce=1)
    files = {"saves/inbox.bin": inbox}
    watch = Stopwatch.starting_shell(setup, "eink42", files=files, heap_first=True).rest()
    if watch.ask("shell.preferences['large']") != large_text:
        raise NotMeasured("The text size could not be set.")
    watch.tolerates_faults = watch.tolerates_reloads = True
    buttons = random.Random(0)
    errors = 0
    for app in _bundled_apps() * max(2, setup.rounds // 5):
        watch.select(app)
        faults, printed = watch.faults, len(watch.console)
        _visit(watch, ["ok", *buttons.choices(_PLAY_BUTTONS, k=_PRESSES_PER_VISIT)])
        if watch.faults > faults:
            report = "\n".join(watch.console[printed:])
            errors += "MemoryError" in report or "OutOfMemory" in report
            size = "large" if large_text else "normal"
            setup.on_finding(f"{app} failed on eink42, with {size} text:\n{report}")
    return errors


def _bundled_apps() -> list[str]:
    names = [path.removeprefix("apps/") for path in build.bundled_apps()]
    return [name for name in names if name.endswith(".py") and "/" not in name]


def _visit(watch: Stopwatch, buttons: list[str]) -> None:
    """Open the selected app, press these buttons, and hold BACK until the app has closed."""
    faults = watch.faults
    watch.press("ok")
    for button in buttons:
        if watch.faults > faults:
            break
        watch.hold(button, TAP_MS)  # a game that has just ended draws nothing for it
        watch.wait(_PRESS_EVERY_MS)
    for _ in range(2):  # a press is dropped if it comes while a new screen is not yet in view
        watch.hold("back", 3000)
        watch.rest()
