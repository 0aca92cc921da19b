"""The simulator's Python without its board: the same drive and modules, and no pins."""

import functools
import io
import random
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

from host_sim.devices.catalog import handheld
from host_sim.devices.flash import Flash
from host_sim.devices.rig import Rig
from host_sim.drive import apps, build
from host_sim.lint.scenario import SAMPLE
from host_sim.simulator.machine import Machine
from host_sim.simulator.modules import ResetReason, RunReason
from host_sim.simulator.runtime import Runtime
from host_sim.simulator.watchdog import WatchDog, WatchDogTimeout


class _QuickFlash(Flash):
    """Remembers what it has read: finding a file in the FAT again and again is slow."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files)
        self.start_usb()  # as in the simulator, a PC has the drive, so an app cannot write to it
        vars(self).update(read=functools.cache(self.read), stat=functools.cache(self.stat))
        self._listing = functools.cache(super().listdir)
        vars(self).update(open=self._open, listdir=lambda path="/": list(self._listing(path)))

    def _open(self, path: str, mode: str = "r", **options: Any) -> IO[Any]:
        return io.BytesIO(self.read(path)) if mode == "rb" else super().open(path, mode, **options)


class Subject:
    """The app under test, on a drive like the one that `snail sim` makes for it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = f"apps/{path.name}"
        own = apps.files_of(path)
        self.source = own[self.file]
        self.reads_files = b".files(" in self.source
        taken = {name.lower() for name in own}
        self.files = {name: it for name, it in build.build().items() if name.lower() not in taken}
        self.files |= own | {
            "lib/headless.py": Path(__file__).with_name("headless.py").read_bytes()
        }
        self.flash = functools.cache(
            lambda sample: _QuickFlash(self.files | (SAMPLE if sample else {}))
        )

    def line_in(self, trace: str) -> int:
        """The app's last line in a traceback, or 0."""
        lines = re.findall(rf'File "{re.escape(self.file)}", line (\d+)', trace)
        return int(lines[-1]) if lines else 0

    def line_running(self) -> int:
        """The app's line from which the caller was reached, or 0."""
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != self.file:
            frame = frame.f_back
        return frame.f_lineno if frame.f_back else 0


class Sandbox(Machine):
    """A machine that never boots. Whoever holds it imports what it likes, and sets the time."""

    def __init__(self, flash: Flash, seed: int) -> None:
        self.now = self._powered_at = 0.0
        self.flash = flash
        self.rig = Rig(handheld("oled"), lambda: self.now, {})
        self.random = random.Random(seed)
        self.missing_modules = ()
        self.keypads = []
        self.reset_reason, self.run_reason = ResetReason.POWER_ON, RunReason.STARTUP
        self.watchdog = WatchDog(lambda: self.now, True)
        self.on_print = lambda text: None
        self.on_import = lambda module: None
        self.runtime = Runtime(self)

    def sleep(self, ms: float, woken: Callable[[], bool] | None = None) -> None:
        self._advance(self.now + ms)

    def _advance(self, to: float) -> None:
        self.now = to
        if to > self.watchdog.deadline:
            raise WatchDogTimeout
