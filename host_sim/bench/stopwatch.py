"""An emulated board that runs a program of board/, and is timed by the pins that it pulses."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, Self

from host_sim.bench.board.texts import FRAMES
from host_sim.bench.timeline import Beat, Frame, Timeline
from host_sim.drive import build
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import uf2
from host_sim.emulator.board import Board
from host_sim.player import TAP_MS

Figures = Iterator[tuple[str, list[float]]]
"""What a scene yields: the name of a row, with its samples."""

EVENTS = ("start", "key", "tick", "frame", "fault", "open", "every", "sleep")
"""On GP8 and up, as in board/marks.py. The pin of "sleep" stays high for as long as that lasts."""

_INCLUDE = re.compile(rb"(?m)^from host_sim\.bench\.board\.(\w+) import .*$")
_FIRST_IMPORT = re.compile(rb"\nimport (?:snail|probe)")
_ANSWER = "answer> "
_PATIENCE_MS = 30_000


class NotMeasured(Exception):
    """The board did not do what was to be timed."""


@dataclass(frozen=True)
class Setup:
    firmware: Path
    mpy_cross: Path | None = None
    rounds: int = 20
    """How often every app is opened and closed. It is played in a fifth as many rounds."""
    on_progress: Callable[[float], object] = lambda chip_ms: None
    precompiled: bool = True
    on_finding: Callable[[str], object] = lambda text: None
    """Is told what a figure alone cannot say, such as the traceback of an app that failed."""
    has_4_mb: bool = False
    """Whether the board has 4 MB of flash, and not a Pico's 2."""


def program(name: str) -> bytes:
    """A file of board/, with the others that it imports from pasted in before it."""
    source = (Path(__file__).parent / "board" / f"{name}.py").read_bytes()
    parts = [program(part.decode()) for part in _INCLUDE.findall(source)]
    return b"\n".join([*parts, _INCLUDE.sub(b"", source)])


def with_code_py(watcher: bytes) -> bytes:
    """A program of board/ and Snailbox's code.py, which still grows the heap before any import."""
    growing, comment, rest = build.firmware()["code.py"].partition(b"    # CircuitPython looks")
    before, first_import, after = watcher.partition(_FIRST_IMPORT.findall(watcher)[0])
    return b"\n".join((before, growing + first_import + after, b"if True:", comment + rest))


def times(frames: Iterable[Frame]) -> list[float]:
    return [frame.ms for frame in frames]


def costs(beats: list[Beat]) -> list[float]:
    """The busy time per frame, for each whole stretch of 300 frames."""
    starts = range(0, len(beats) - FRAMES + 1, FRAMES)
    return [fmean(beat.busy for beat in beats[start : start + FRAMES]) for start in starts]


class Stopwatch:
    def __init__(
        self,
        setup: Setup,
        code: bytes,
        panel: str = "oled",
        app: str | None = None,
        files: Mapping[str, bytes | None] | None = None,
    ) -> None:
        """A board with Snailbox's drive and `code` as its code.py. It has not run yet."""
        self.drive = LoadedDrive(
            app,
            panel,
            files={"code.py": code, **(files or {})},
            precompiled=setup.precompiled,
            mpy_cross=setup.mpy_cross,
            megabytes=uf2.read(setup.firmware).drive_megabytes + 2 * setup.has_4_mb,
        )
        self.timeline = Timeline()
        self.frames = self.timeline.frames
        self.console: list[str] = []
        self.on_mark: Callable[[str], object] = lambda event: None
        self.pressed_at = 0.0
        """When a button last went down."""
        self.faults = 0
        """How many apps have failed."""
        self.tolerates_faults = False
        self.tolerates_reloads = False
        """The firmware reloads itself when earlier apps have left too little room for the next."""
        self._on_progress = setup.on_progress
        self._answers: list[Any] = []
        self._stopped = False
        self.board = Board(setup.firmware, self.drive, self._read, setup.has_4_mb)
        self.chip = self.board.chip
        self.chip.on_step = self._stepped
        for gpio, event in enumerate(EVENTS, 8):
            self.chip.mcu.gpio[gpio].add_listener(partial(self._pin_changed, event))

    @classmethod
    def starting_shell(
        cls,
        setup: Setup,
        panel: str = "oled",
        app: str | None = None,
        files: Mapping[str, bytes | None] | None = None,
        helpers: bytes = b"",
        heap_first: bool = False,
    ) -> Self:
        """A board that runs Snailbox under board/probe.py, and has just sent its first frame.

        As part of code.py, the probe is compiled before the heap is grown, which leaves a smaller
        reserve than a board has. With `heap_first` it is imported afterwards, which takes time.
        """
        probe = program("probe") + b"\n" + helpers
        code = with_code_py(b"\nimport probe" if heap_first else probe)
        files = {**(files or {}), **({"probe.py": probe} if heap_first else {})}
        watch = cls(setup, code, panel, app, files)
        watch.await_frames(1)
        return watch

    def wait(self, ms: float) -> None:
        self.board.run(ms, self._failed)
        self._check()

    def until(self, done: Callable[[], bool]) -> None:
        self.board.run(_PATIENCE_MS, lambda: self._failed() or done())
        if not done():
            self._check()
            raise NotMeasured(f"Nothing happened for {_PATIENCE_MS // 1000} s of the chip's time.")

    def await_frames(self, count: int) -> list[Frame]:
        first = len(self.frames)
        while (have := len(self.frames)) < first + count:
            self.until(lambda: len(self.frames) > have)
        return self.frames[first : first + count]

    def rest(self) -> Self:
        """Wait until the panel has settled and the chip has nothing to do."""
        self.until(lambda: not self.board.rig.panel.busy)
        self.wait(5)
        self.until(lambda: self.chip.idle)
        self._check()
        return self

    def push(self, button: str) -> None:
        self.pressed_at = self.chip.now
        self.board.rig.pressed.add(button)

    def release(self) -> None:
        self.board.rig.pressed.clear()
        self.wait(TAP_MS)

    def hold(self, button: str, ms: float) -> None:
        self.push(button)
        self.wait(ms)
        self.release()

    def tap(self, button: str) -> Frame:
        """Tap a button, and return the next frame as soon as it has been sent."""
        first = len(self.frames)
        self.hold(button, TAP_MS)
        self.until(lambda: len(self.frames) > first)
        return self.frames[first]

    def press(self, button: str) -> Frame:
        """Like `tap`, but wait until the board is at rest again."""
        frame = self.tap(button)
        self.rest()
        return frame

    def ask(self, expression: str, button: str | None = "back") -> Any:
        """Its value in board/probe.py after the next frame, which `button` brings about."""
        self.board.serial.send(expression.encode() + b"\r")
        if button:
            self.wait(5)
            self.press(button)
        return self.answer()

    def answer(self) -> Any:
        self.until(lambda: bool(self._answers))
        return self._answers.pop()

    def select(self, file: str) -> None:
        """Put the launcher's cursor on this app."""
        if not self.ask(f"select(shell, {file!r})"):
            raise NotMeasured(f"The launcher is not in front, or does not list {file}.")

    def _failed(self) -> bool:
        return self._stopped or bool(self.faults and not self.tolerates_faults)

    def _check(self) -> None:
        if self._failed():
            self.board.run(50)  # for the traceback to arrive
            raise NotMeasured("\n".join(self.console[-12:]).strip())

    def _read(self, line: str) -> None:
        if line.startswith(_ANSWER):
            self._answers.append(ast.literal_eval(line.removeprefix(_ANSWER)))
        else:
            self.console.append(line)
            self._stopped |= line.startswith("Snailbox has stopped.")
            self._stopped |= line.startswith("Code done running") and not self.tolerates_reloads

    def _stepped(self) -> None:
        if self.chip.idle:
            self.timeline.meter.note_stopped_core(self.chip.now, self.chip.awake)
        self._on_progress(self.chip.now)

    def _pin_changed(self, event: str, state: int, before: int) -> None:
        now, awake, panel = self.chip.now, self.chip.awake, self.board.rig.panel
        if event == "sleep" and (before, state) == (1, 0):
            self.timeline.meter.end_sleep(now, awake)
        if (before, state) != (0, 1):
            return
        if event == "sleep":
            self.timeline.meter.begin_sleep(now, awake)
        elif event == "frame":
            last_byte = self.board.wires.last_byte
            self.timeline.end(now, awake, panel.bytes_received, last_byte, panel.busy_until)
        elif event == "fault":
            self.faults += 1
        else:
            self.timeline.note(event, now, panel.bytes_received)
        self.on_mark(event)
