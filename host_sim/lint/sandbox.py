"""The simulator's chip, for quick runs: the same drive and modules, and no boot."""

import __future__

import functools
import io
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from types import CodeType, ModuleType
from typing import IO, Any

from host_sim.devices.catalog import handheld
from host_sim.devices.flash import Flash
from host_sim.devices.rig import Rig
from host_sim.drive import apps, build
from host_sim.lint.scenario import SAMPLE
from host_sim.network import replies
from host_sim.simulator import work
from host_sim.simulator.chip import Chip, running
from host_sim.simulator.runtime import Runtime
from host_sim.simulator.turns import Turns

_MOST_PC_SECONDS = 10  # for a hook that hangs inside a built-in, where no steps are counted
_TELLING_LENGTH = 12  # so many characters in a row are not in a file by chance


class _QuickFlash(Flash):
    """Remembers what it has read: finding a file in the FAT again and again is slow."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files, megabytes=2 if sum(map(len, files.values())) < 1.5e6 else 12)
        self.start_usb()  # as in the simulator, a PC has the drive, so an app cannot write to it
        vars(self).update(read=functools.cache(self.read), stat=functools.cache(self.stat))
        self._listing = functools.cache(super().listdir)
        vars(self).update(open=self._open, listdir=lambda path="/": list(self._listing(path)))

    def _open(self, path: str, mode: str = "r", **options: Any) -> IO[Any]:
        return io.BytesIO(self.read(path)) if mode == "rb" else super().open(path, mode, **options)


class Subject:
    """The app under test, on a drive like the one that `snail sim` makes for it."""

    def __init__(
        self, path: Path, board: Path | None = None, replies_file: Path | None = None
    ) -> None:
        self.path = path
        self.file = f"apps/{path.name}"
        own = apps.files_of(path, board)
        self.libraries = {name: it for name, it in own.items() if name.startswith("lib/")}
        self.source = own[self.file]
        code = {name: it for name, it in own.items() if name.endswith(".py")}
        self.code = {name: it for name, it in code.items() if name.startswith("apps/")}
        """The app's file and the modules in its folder."""
        self.importable = {
            name.split("/")[1 if name.startswith("lib/") else 2].removesuffix(".py")
            for name in code.keys() - {self.file}
        }
        """What the app can import besides the firmware."""
        self._code = b"\n".join(self.code.values()).lower()
        self.reads_files = b".files(" in self._code
        self.fetches = b"fetch" in self._code
        self.replies_file = replies_file
        self.replies = replies.read(replies_file) if replies_file else replies.for_app(path)
        data = [
            name.encode() + b" " + it for name, it in (own | SAMPLE).items() if name not in code
        ]
        data += [reply.body for reply in self.replies.values()] if self.fetches else []
        self._data = b"\n".join(data).decode(errors="replace").lower().encode()
        taken = {name.lower() for name in own}
        self.files = {name: it for name, it in build.build().items() if name.lower() not in taken}
        self.files |= own | {
            "lib/headless.py": Path(__file__).with_name("headless.py").read_bytes()
        }
        self.flash = functools.cache(
            lambda sample: _QuickFlash(self.files | (SAMPLE if sample else {}))
        )

    def is_data(self, text: str) -> bool:
        """Whether some of a text comes from a file, or a file's name, and not from the code.

        A reply's values are short and get joined up, so for an app that fetches a word is enough.
        """
        starts = range(max(1, len(text) - _TELLING_LENGTH + 1))
        parts = (text[at : at + _TELLING_LENGTH].lower().encode(errors="replace") for at in starts)
        words = re.findall(rb"\w{4,}", text.lower().encode(errors="replace")) * self.fetches
        return any(it in self._data and it not in self._code for it in [*parts, *words])


@functools.cache
def _compiled_plainly(source: bytes, path: str) -> CodeType:
    flags = __future__.annotations.compiler_flag  # a board never evaluates annotations
    code: CodeType = compile(source, path, "exec", flags, dont_inherit=True)
    return code


class _QuickRuntime(Runtime):
    """Runs the firmware without the simulator's checks, which only an app's code needs."""

    def _execute(self, module: ModuleType, path: str) -> None:
        if path.startswith(
            ("/lib/snail/", "/lib/headless", "/lib/adafruit_requests", "/lib/adafruit_connection")
        ):
            vars(module).update(__builtins__=self._builtins, __file__=path)
            exec(_compiled_plainly(self._chip.flash.read(path), path), vars(module))
        else:
            super()._execute(module, path)


class Sandbox(Chip):
    """A Pico that never boots. Whoever holds it imports what it likes, and sets the time."""

    def __init__(self, flash: Flash, seed: int) -> None:
        flash.chip.powered = True  # an earlier run may have ended in a reset
        super().__init__(flash, lambda clock: Rig(handheld("oled"), clock, {}))
        self.random.seed(seed)
        self.runtime = _QuickRuntime(self)
        running.machine = self

    def forget_app(self) -> None:
        """Drop the app's modules and libraries, and free its pins, as closing it does."""
        modules = self.runtime.modules
        for name, module in list(modules.items()):
            if not name.startswith(("snail", "headless")) and "__file__" in vars(module):
                del modules[name]
        self.pins.free_all()
        self.keypads.clear()
        self.finalizers.clear()
        self.real_time_offset = 0

    def run(self, play: Callable[[], None]) -> None:
        """Call `play`, and raise in it if it hangs or hoards memory, as the simulator would."""
        meter = work.WorkMeter(lambda: self.watchdog.feeds)

        def look_at_work() -> None:
            self.check_power()
            if meter.is_overdue():
                raise self._time_out()

        def on_the_chip() -> None:
            running.machine = self
            play()

        self.runtime.on_each_step(work.step_counter(look_at_work))
        try:
            Turns(on_the_chip).take(lambda: self.watchdog.feeds, _MOST_PC_SECONDS, self._time_out)
        finally:
            meter.stop_weighing()
