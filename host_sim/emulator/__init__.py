"""Real CircuitPython on an emulated RP2040, played like the simulator. See docs/emulator.md."""

import json
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import uf2
from host_sim.emulator.board import Board
from host_sim.emulator.port import EmulatedPort
from host_sim.errors import UserError
from host_sim.player import BoardFault, Player, Port
from snail.saves.transfer import make_inbox

__all__ = ["BoardFault", "Emulator"]

_EVENT = "snail> "
_BEGAN = "code.py output:"
_ENDED = "Press any key to enter the REPL"
_STOPPED = "Snailbox has stopped."
_PATIENCE_MS = 30_000  # the watchdog's 8 s, then a start with a fold in it


class Emulator(Player):
    """A handheld on the chip's clock. It has booted and shows its first screen once it is made."""

    def __init__(
        self,
        firmware: str | Path,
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
        on_progress: Callable[[float], object] | None = None,
        precompiled: bool = True,
        bridge: Collection[int] = (),
    ) -> None:
        """The arguments are those of `Simulator`, and four more.

        `firmware` is CircuitPython's UF2. `on_progress` is given `now` after each millisecond.
        Without `precompiled`, lib/ goes on the drive as source. `bridge` has the ports of this PC
        that a Pico W may reach over Wi-Fi.
        """
        super().__init__(strict)
        program = uf2.read(Path(firmware))
        if bridge and not program.has_radio:
            raise UserError(f"{firmware} has no Wi-Fi to bridge. Give the .uf2 for the Pico W.")
        megabytes = program.drive_megabytes
        inbox = {"saves/inbox.bin": make_inbox(dict(saves), nonce=1)} if saves else {}
        keys = {"CIRCUITPY_WIFI_SSID": "emulator"} if bridge else {}
        keys |= {**(settings or {}), "SNAIL_TRACE": "1"}
        files = {**(files or {}), **inbox}
        self.drive = LoadedDrive(
            app, panel, drive, files, keys, precompiled=precompiled, megabytes=megabytes
        )
        if seed is not None:  # the generator's state outlasts boot.py
            seeding = b"\nimport random\nrandom.seed(%d)\n" % (seed % 2**30)
            self.drive.copy({"boot.py": self.drive.files.get("boot.py", b"") + seeding})
        self.console = ""
        """The whole lines that the board has printed, less the trace."""
        self.frames = 0
        self.running = True
        """False once code.py has ended."""
        self._echo = on_print
        self._printed_before = 0
        self._first_frame = 1
        self._interrupted = self._press_unseen = self._halted = False
        self.board = Board(Path(firmware), self.drive, self._read, bridge=bridge)
        self.rig, self.radio = self.board.rig, self.board.radio
        self.board.chip.on_reset.append(self._started)
        if on_progress:
            self.board.chip.on_step = lambda: on_progress(self.now)
        try:
            self.settle()
        except BaseException:
            self.close()
            raise

    @property
    def now(self) -> float:
        return self.board.chip.now

    def set_button(self, button: str, down: bool) -> None:
        super().set_button(button, down)
        self._press_unseen |= down

    def _run_board(self, ms: float, until: Callable[[], bool] | None) -> None:
        self.board.run(ms, until)

    def settle(self) -> None:
        """Wait until the chip has nothing to do, or has just finished a frame that is up to date.

        Work takes time here: a press may wait its turn, and a frame may be half sent. The first
        frame after a start does not count, since the buttons may not be read until later.
        """
        frames, chip = self.frames, self.board.chip

        def settled() -> bool:
            drawn = self.frames > max(frames, self._first_frame) and not self._press_unseen
            return not chip.powered or not self.owed_a_frame and (drawn or chip.idle)

        self.run(_PATIENCE_MS, settled)
        if not settled():
            self._fail(f"The board has shown nothing new for {_PATIENCE_MS // 1000} s.\n")
        self._press_unseen = self.owed_a_frame = False
        super().settle()

    def port(self, number: int) -> Port:
        return EmulatedPort(self.board.chip, number, *self.rig.link_pins)

    def reboot(self) -> None:
        self.board.power_cycle()
        self.settle()

    def type(self, text: str) -> None:
        """Send text to the serial console. No time passes."""
        self.board.serial.send(text.encode())

    def ctrl_c(self) -> None:
        """Interrupt the program from the serial console, and wait for it to end."""
        self._interrupted = True
        self.type("\x03")
        self.run(_PATIENCE_MS, lambda: not self.running)

    def close(self) -> None:
        """Like pulling the battery: a save that is still being thinned is lost."""
        self.board.chip.cut_power()
        if self.radio:
            self.radio.close()
        if self.drive.folder:
            self.drive.flash.power_on()  # to read the volume afresh
            self.drive.keep()

    def shut_down(self) -> None:
        """Let the open app save, as it does when the board reloads, then close."""
        self._echo = None
        try:
            self.ctrl_c()
        finally:
            self.close()

    def _started(self) -> None:
        self.owed_a_frame = self.running = True
        self._interrupted = self._press_unseen = self._halted = False
        self._printed_before = len(self.console)
        self._first_frame = self.frames + 1

    def _read(self, line: str) -> None:
        line, marker, event = line.partition(_EVENT + '["')
        if line or not marker:
            self._print(line)
        if marker:
            try:
                name, detail = json.loads('["' + event)
            except ValueError:  # cut short by a reset or Ctrl-C
                return
            if name == "frame":
                self._shown(detail)
            else:
                self._happened(name, detail)

    def _print(self, line: str) -> None:
        if line.startswith(_ENDED) and self.running:
            self.owed_a_frame = self.running = False
            if not (self._interrupted or self._halted):
                printed = self.console[self._printed_before :]
                self.faults.append(printed if printed.strip() else "code.py has ended.\n")
        self.console += line + "\n"
        if line.startswith(_STOPPED) and not self._halted:  # the firmware repeats this line
            self._halted, self.owed_a_frame = True, False
            self.faults.append(line + "\n")
        if line == _BEGAN:
            self._started()
        if self._echo:
            self._echo(line + "\n")

    def _shown(self, lines: list[str]) -> None:
        self.frames += 1
        self.lines = lines
        self.owed_a_frame = False
        self.on_frame()

    def _happened(self, event: str, detail: str) -> None:
        self.owed_a_frame = True
        if event == "key":
            self._press_unseen = False
        elif event == "open":
            self.app = detail
        elif event == "fault":
            self.faults.append(detail.replace("\r", ""))  # CircuitPython ends its lines in CRLF
