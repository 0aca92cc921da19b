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

from host_sim.cable import Cable
from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.drive.loaded import LoadedDrive
from host_sim.errors import UserError
from host_sim.network import Network
from host_sim.network import replies as recordings
from host_sim.player import BoardFault, Player, Port
from host_sim.simulator.chip import ReloadException
from host_sim.simulator.machine import Machine
from host_sim.simulator.pins import SUPPLY_VOLTS, I2cDevice, PinState
from host_sim.simulator.port import SimulatedPort
from host_sim.simulator.speaker import Sound
from snail.shell import trace

__all__ = ["BoardFault", "Cable", "PinState", "Simulator", "Sound"]

_STOPPED = "Snailbox has stopped."  # the firmware repeats this line after a fault of the hardware
_LONGEST_STOP_MS = 10_000
_HUNG = "The board hangs in an endless loop, and its watchdog is off.\n"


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
        nvm_size: int | None = None,
        missing_modules: Collection[str] = (),
        pins: Mapping[str, bool | float] | None = None,
        i2c: Mapping[int, I2cDevice] | None = None,
        replies: recordings.Source | None = None,
        offline: bool = False,
        network: Network | None = None,
    ) -> None:
        super().__init__(strict)
        self.drive = LoadedDrive(app, panel, drive, files, settings, nvm_size)
        recorded = (
            recordings.for_app(self.drive.app_file) if replies is None else recordings.read(replies)
        )
        self.frames = 0
        self.frame_cost = (0.0, 0)
        """For the last frame that sent any: milliseconds on this PC, and bytes on the bus."""
        self.shell: Any = None
        """The firmware's shell. It is private: the project's own tools and tests use it."""
        self._saves = dict(saves or {})
        self._echo = on_print
        self._began = (0.0, 0)
        self._printed: list[str] = []
        self._printed_before = 0
        """How many of those pieces came before this run of code.py."""
        self._has_stopped = False
        self._interrupted = False
        fitted = handheld(self.drive.panel)
        keys = self.drive.settings
        machine = Machine(self.drive.flash, lambda clock: Rig(fitted, clock, keys), keys)
        self.machine, self.rig = machine, machine.rig
        machine.random.seed(seed)
        machine.entropy.seed(seed)
        machine.missing_modules = missing_modules
        machine.recorded.replies = recorded
        machine.recorded.set_offline(offline)
        self.radio = machine.radio
        self.radio.network = network or machine.recorded
        self.requests = machine.recorded.requests
        """The addresses that have been asked of the recorded replies."""
        machine.on_print, machine.on_import = self._print, self._watch
        machine.on_start, machine.on_exit = self._started, self._exited
        machine.on_hang = lambda: self._stopped(_HUNG)
        machine.pins.i2c_devices.update(i2c or {})
        try:
            for name, level in (pins or {}).items():
                self.set_pin(name, level)
            self.settle()
        except BaseException:
            self.close()
            raise

    @property
    def now(self) -> float:
        return self.machine.now

    @property
    def console(self) -> str:
        """What the board has printed."""
        return "".join(self._printed)

    @console.setter
    def console(self, text: str) -> None:
        self._printed, self._printed_before = [text], 0

    @property
    def sounds(self) -> list[Sound]:
        """Each tone that PWM has made on the speaker's pin, as `(start_ms, hz, ms)`."""
        return self.machine.speaker.sounds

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

    def pin(self, name: str) -> PinState:
        """What the pin of this name in the `board` module is doing."""
        return self.machine.pins.state(self.machine.pins.number(name))

    def set_pin(self, name: str, level: bool | float | None) -> None:
        """Put a level or a number of volts on a pin; None disconnects it. No time passes."""
        pins = self.machine.pins
        if level is None:
            pins.volts.pop(pins.number(name), None)
        elif isinstance(level, bool):
            pins.volts[pins.number(name)] = SUPPLY_VOLTS * level
        elif 0 <= level <= SUPPLY_VOLTS:
            pins.volts[pins.number(name)] = level
        else:
            raise UserError(f"{name} cannot take {level} V. Give 0 to 3.3, True, False or None.")

    def send(self, name: str, data: bytes) -> None:
        """Queue bytes for the UART or SPI that reads this pin."""
        self.machine.pins.incoming[self.machine.pins.number(name)] += data

    def received(self, name: str) -> bytes:
        """All that a UART or SPI has written on this pin."""
        return bytes(self.machine.pins.sent[self.machine.pins.number(name)])

    def set_replies(self, replies: recordings.Source) -> None:
        """Answer from these recorded replies from now on."""
        self.machine.recorded.replies = recordings.read(replies)
        self.set_offline(False)

    def set_offline(self, offline: bool = True) -> None:
        """Make every request fail, each in another way than the last; or end that."""
        self.machine.recorded.set_offline(offline)

    def open(self, name: str) -> None:
        """From the launcher, move to the app of this name or file name, and open it."""
        launcher = self.shell.launcher
        if self.shell.stack[-1] is not launcher or launcher.find(name) < 0:
            raise LookupError(f"{name!r} cannot be opened from this screen:\n{self.text}")
        moves = launcher.find(name) - launcher.selected
        self.press(*["down" if moves > 0 else "up"] * abs(moves), "ok")

    def answer(self, text: str) -> None:
        """Put this text in the keyboard that `ask` has opened, in place of any, and press Done."""
        keyboard = self.shell.stack[-1]
        if type(keyboard).__name__ != "Keyboard":
            raise LookupError(f"Nothing is being asked on this screen:\n{self.text}")
        keyboard.set_period(0)
        keyboard.text, keyboard._row, keyboard._across = text, -1, 0.99  # Done is the last key
        self.press("ok")

    def set_button(self, button: str, down: bool) -> None:
        super().set_button(button, down)
        if down and self.rig.panel.asleep and self.shell and not self.shell.panel.lit:
            self.owed_a_frame = True  # the press acts, but only once the panel has woken

    def _run_board(self, ms: float, until: Callable[[], bool] | None) -> None:
        self.machine.run(ms, until)

    def port(self, number: int) -> Port:
        return SimulatedPort(self.machine, number, *self.rig.link_pins)

    def reboot(self) -> None:
        self.machine.cut_power()
        self.owed_a_frame = True
        self.settle()

    def copy(self, files: Mapping[str, bytes | str | None]) -> None:
        """Write files to the drive as a PC would (None deletes), and wait out the reload."""
        self.drive.copy({n: d.encode() if isinstance(d, str) else d for n, d in files.items()})
        self.machine.interrupt(ReloadException)
        self.owed_a_frame = True
        self.settle()

    def ctrl_c(self) -> None:
        """Interrupt the program from the serial console."""
        self._interrupted = True
        self.machine.interrupt(KeyboardInterrupt)
        self.run(500)
        if not self._has_stopped:  # e-ink must first finish its refresh
            self.run(_LONGEST_STOP_MS, lambda: self._has_stopped)

    def close(self) -> None:
        """Like pulling the battery: a save that is still being thinned is lost."""
        self.machine.close()
        self.drive.keep()

    def shut_down(self) -> None:
        """Let the open app save, as it does when the board reloads, then close."""
        self.ctrl_c()
        self.close()

    def _print(self, text: str) -> None:
        self._printed.append(text)
        if self._echo and not self._interrupted:
            self._echo(text)
        if text.startswith(_STOPPED):
            self._stopped(self._printed_in_this_run())

    def _printed_in_this_run(self) -> str:
        return "" if self._has_stopped else "".join(self._printed[self._printed_before :])

    def _started(self) -> None:
        self.owed_a_frame = True
        self._interrupted = self._has_stopped = False
        self._printed_before = len(self._printed)

    def _exited(self) -> None:
        self._stopped(self._printed_in_this_run() or "code.py has ended.\n")

    def _stopped(self, fault: str) -> None:
        """The firmware will draw nothing more until it starts again."""
        if not (self._interrupted or self._has_stopped):
            self.faults.append(fault)
        self.owed_a_frame, self._has_stopped = False, True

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
            if not self._has_stopped:  # or it is the fault that was just printed
                self.faults.append(detail)
        elif not (event == "tick" and self.rig.panel.asleep):
            self.owed_a_frame = True
            self._began = time.perf_counter(), sent
            self.app = detail if event == "open" else self.app
