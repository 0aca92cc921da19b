"""An emulated board that runs a program of board/, and is timed by the pins that it pulses."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from host_sim.bench.timeline import Frame, Timeline
from host_sim.drive import build
from host_sim.drive.loaded import LoadedDrive
from host_sim.drive.strip import strip
from host_sim.emulator.board import Board
from host_sim.player import TAP_MS

# On GP8 and up, as in board/marks.py.
_EVENTS = ("began", "key", "tick", "frame", "fault", "tidy", "in play")
_INCLUDE = re.compile(rb"(?m)^from host_sim\.bench\.board\.(\w+) import .*$")
_ANSWER = "answer> "
_PATIENCE_MS = 30_000


class NotMeasured(Exception):
    """The board did not do what was to be timed."""


def program(name: str) -> bytes:
    """A file of board/, with the others that it imports from pasted in, the marks first."""
    source = strip((Path(__file__).parent / "board" / f"{name}.py").read_bytes())
    return b"\n".join(
        [*(program(part.decode()) for part in _INCLUDE.findall(source)), _INCLUDE.sub(b"", source)]
    )


@cache
def _drive(mpy_cross: Path | None) -> Mapping[str, bytes | None]:
    return dict.fromkeys(build.build()) | build.build(mpy_cross=mpy_cross)


@dataclass(frozen=True)
class Setup:
    firmware: Path
    mpy_cross: Path | None = None
    rounds: int = 20
    """How often every app is opened and closed."""
    on_progress: Callable[[float], object] = lambda chip_ms: None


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
            app, panel, files={**_drive(setup.mpy_cross), "code.py": code, **(files or {})}
        )
        self.timeline = Timeline()
        self.frames = self.timeline.frames
        self.console: list[str] = []
        self.on_mark: Callable[[str], object] = lambda event: None
        self._answers: list[Any] = []
        self._failed = False
        self.board = Board(setup.firmware, self.drive, self._read)
        self.chip = self.board.chip
        self.chip.on_step = lambda: setup.on_progress(self.chip.now)
        for gpio, event in enumerate(_EVENTS, 8):
            self.chip.mcu.gpio[gpio].add_listener(partial(self._pulsed, event))

    @classmethod
    def of_shell(
        cls,
        setup: Setup,
        panel: str = "oled",
        app: str | None = None,
        files: Mapping[str, bytes | None] | None = None,
        helpers: bytes = b"",
    ) -> "Stopwatch":
        """A board that runs Snailbox under board/probe.py, and rests on its first screen."""
        code = b"\n".join((program("probe"), helpers, strip(build.firmware()["code.py"])))
        watch = cls(setup, code, panel, app, files)
        watch.await_frames(1)
        watch.rest()
        return watch

    def wait(self, ms: float) -> None:
        self.board.run(ms, lambda: self._failed)
        self._check()

    def until(self, done: Callable[[], bool]) -> None:
        self.board.run(_PATIENCE_MS, lambda: self._failed or done())
        if not done():
            self._check()
            raise NotMeasured(f"Nothing happened for {_PATIENCE_MS // 1000} s of the chip's time.")

    def await_frames(self, count: int) -> list[Frame]:
        first = len(self.frames)
        self.until(lambda: len(self.frames) >= first + count)
        return self.frames[first : first + count]

    def rest(self) -> None:
        """Wait until the panel has settled and the chip has nothing to do."""
        self.until(lambda: not self.board.rig.panel.busy)
        self.wait(5)
        self.until(lambda: self.chip.idle)
        self._check()

    def hold(self, button: str, ms: float) -> None:
        self.timeline.pressed = self.chip.now
        self.board.rig.pressed.add(button)
        self.wait(ms)
        self.board.rig.pressed.clear()
        self.wait(TAP_MS)

    def press(self, button: str) -> Frame:
        """Tap a button on a board at rest, and return the frame that follows."""
        first = len(self.frames)
        self.hold(button, TAP_MS)
        self.until(lambda: len(self.frames) > first)
        self.rest()
        return self.frames[first]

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

    def _check(self) -> None:
        if self._failed:
            self.board.run(50)  # for the traceback to arrive
            raise NotMeasured("\n".join(self.console[-12:]).strip())

    def _read(self, line: str) -> None:
        if line.startswith(_ANSWER):
            self._answers.append(ast.literal_eval(line.removeprefix(_ANSWER)))
        else:
            self.console.append(line)
            self._failed |= line.startswith("Code done running")

    def _pulsed(self, event: str, state: int, before: int) -> None:
        if (before, state) != (0, 1):
            return
        now, panel = self.chip.now, self.board.rig.panel
        if event == "frame":
            last_byte = self.board.wires.last_byte
            self.timeline.end(now, panel.bytes_received, last_byte, panel.busy_until)
        elif event == "tidy":
            self.timeline.pause(now)
        elif event == "in play":
            self.timeline.pauses_in_play.append(len(self.timeline.pauses))
        elif event == "fault":
            self._failed = True
        else:
            self.timeline.begin(event, now, panel.bytes_received)
        self.on_mark(event)
