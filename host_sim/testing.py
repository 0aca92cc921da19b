"""Test an app with pytest, on the simulator. docs/testing.md has the reference.

def test_counter_counts_and_remembers():
    with Simulator("counter.py") as sim:
        sim.press("up", "up")
        sim.reboot()
        assert sim.text.startswith("2")
"""

import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.drive.loaded import LoadedDrive
from host_sim.player import BoardFault, Player
from host_sim.simulator.machine import Machine
from host_sim.simulator.runtime import ReloadException
from snail.shell import trace

__all__ = ["BoardFault", "Simulator"]


class Simulator(Player):
    """A handheld in virtual time. It has booted and shows its first screen once it is made."""

    def __init__(
        self,
        app: str | Path | None = None,
        panel: str | None = None,
        *,
        drive: str | Path | None = None,
        seed: int | None = 0,
        saves: Mapping[str, str] | None = None,
        files: Mapping[str, bytes | str | None] | None = None,
        settings: Mapping[str, str] | None = None,
        strict: bool = True,
        on_print: Callable[[str], object] | None = None,
        nvm_size: int = 4096,
        missing_modules: Collection[str] = (),
    ) -> None:
        super().__init__(strict)
        self.drive = LoadedDrive(app, panel, drive, files, settings, nvm_size)
        self.console = ""
        """What the board has printed."""
        self.frames = 0
        self.frame_cost = (0.0, 0)
        """For the last frame that sent any: milliseconds on this PC, and bytes on the bus."""
        self.shell: Any = None
        """The firmware's shell. It is private: the project's own tools and tests use it."""
        self._saves = dict(saves or {})
        self._echo = on_print
        self._began = (0.0, 0)
        self._printed_before = 0
        self._interrupted = False
        fitted = handheld(self.drive.panel)
        machine = Machine(self.drive.flash, lambda clock: Rig(fitted, clock, self.drive.settings))
        self.machine, self.rig = machine, machine.rig
        machine.random.seed(seed)
        machine.missing_modules = missing_modules
        machine.on_print, machine.on_import = self._print, self._watch
        machine.on_start, machine.on_exit = self._started, self._exited
        try:
            self.settle()
        except BaseException:
            self.close()
            raise

    @property
    def now(self) -> float:
        return self.machine.now

    @property
    def globals(self) -> dict[str, Any]:
        """The open app's variables and functions, to read or to set."""
        namespace: dict[str, Any] = self.shell.stack[1].globals
        return namespace

    @property
    def fits(self) -> bool:
        """Whether the last frame showed all that the app drew."""
        return not self.shell.screen.layout.cut

    def blob(self, name: str = "") -> str:
        """What is on flash for an app: the open one unless another is named."""
        blob: str = self.shell.saver.store.load(name or self.app)
        return blob

    def open(self, name: str) -> None:
        """From the launcher, move to the app of this name or file name, and open it."""
        launcher = self.shell.launcher
        if self.shell.stack[-1] is not launcher or launcher.find(name) < 0:
            raise LookupError(f"{name!r} cannot be opened from this screen:\n{self.text}")
        moves = launcher.find(name) - launcher.selected
        self.press(*["down" if moves > 0 else "up"] * abs(moves), "ok")

    def _run_board(self, ms: float, until: Callable[[], bool] | None) -> None:
        self.machine.run(ms, until)

    def reboot(self) -> None:
        self.machine.cut_power()
        self.owed_a_frame = True
        self.settle()

    def copy(self, files: Mapping[str, bytes | str | None]) -> None:
        """Write files to the drive as a PC would (None deletes), and wait out the reload."""
        self.drive.copy({n: d.encode() if isinstance(d, str) else d for n, d in files.items()})
        self.machine.interrupt(ReloadException)
        self.run(0)
        self.settle()

    def ctrl_c(self) -> None:
        """Interrupt the program from the serial console."""
        self._interrupted = True
        self.machine.interrupt(KeyboardInterrupt)
        self.run(500)

    def close(self) -> None:
        """Like pulling the battery: a save that is still being thinned is lost."""
        self.machine.close()
        self.drive.keep()

    def shut_down(self) -> None:
        """Let the open app save, as it does when the board reloads, then close."""
        self.ctrl_c()
        self.close()

    def _print(self, text: str) -> None:
        self.console += text
        if self._echo and not self._interrupted:
            self._echo(text)

    def _started(self) -> None:
        self.owed_a_frame = True
        self._interrupted = False
        self._printed_before = len(self.console)

    def _exited(self) -> None:
        self.owed_a_frame = False
        if not self._interrupted:
            self.faults.append(self.console[self._printed_before :] or "code.py has ended.\n")

    def _watch(self, module: ModuleType) -> None:
        if module.__name__ == "snail.shell":
            vars(module)["observer"] = self._observe
        while self._saves and module.__name__ == "snail.shell.saver":
            module.Store().save(*self._saves.popitem())

    def _observe(self, shell: Any, event: str, detail: str) -> None:
        self.machine.check_power()
        self.shell = shell
        sent = self.rig.panel.bytes_received
        if event == "frame":
            self.frames += 1
            self.lines = trace.lines(shell.screen)
            self.owed_a_frame = False
            began, sent_before = self._began
            if sent > sent_before:
                self.frame_cost = 1000 * (time.perf_counter() - began), sent - sent_before
            self.on_frame()
        elif event == "fault":
            self.faults.append(detail)
        elif not (event == "tick" and self.rig.panel.asleep):
            self.owed_a_frame = True
            self._began = time.perf_counter(), sent
            self.app = detail if event == "open" else self.app
