"""The firmware's own shell and loop, with no pins, panel or flash. This is board code.

Time jumps from one event to the next, and a refresh takes its declared time. The quick runs import
this file as the simulator would, and `--firmware` imports it on a chip.
"""

from __future__ import annotations

import snail
import snail.shell
from snail.hardware.buttons import Buttons, Scanner
from snail.saves.layout import SETTINGS
from snail.shell.loop import Loop
from snail.shell.memory import Memory
from snail.shell.state import Shell
from snail.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BUTTONS = ("up", "down", "left", "right", "ok", "back")
_DEBOUNCE_MS = 7
_TAP_MS = 25
_SHORTEST_FRAME_MS = 5
_CLEAN_EVERY = 40  # as in the e-ink driver


class TimedPanel:
    """A panel that shows nothing, and is busy for as long as the real one would be."""

    def __init__(self, look: dict[str, Any], now: Callable[[], int]) -> None:
        self.width, self.height, self.lit = look["width"], look["height"], look["lit"]
        self._full_ms, self._partial_ms = look["full_ms"], look["partial_ms"]
        self._now = now
        self.busy_until = 0
        self.partials = _CLEAN_EVERY
        """How many partial refreshes have followed the last full one."""

    def ready(self, now: int) -> bool:
        return now >= self.busy_until

    def show(self, bands: object, spans: object, clean: bool, in_play: bool) -> None:
        if self._full_ms:
            is_due = self.partials >= _CLEAN_EVERY and not in_play
            full = clean or is_due or not self.busy_until
            self.partials = 0 if full else self.partials + 1
            self.busy_until = self._now() + (self._full_ms if full else self._partial_ms) + 2

    def turn(self, setting: object) -> None:
        pass

    dim = turn

    def use_colours(self, pair: int) -> bool:
        return bool(self.lit)


class RamSaver:
    def __init__(self, blobs: dict[str, str]) -> None:
        self.blobs = blobs
        self.pending = self.notice = self.told = ""
        self.store = self  # for the cache

    def get(self, name: str) -> str:
        return self.blobs.get(name, "")

    def put(self, name: str, blob: str) -> None:
        self.blobs[name] = blob

    load, save = get, put

    def remember(self, app: str) -> Any:
        from snail.saves.entries import Entries

        prefix = app + "/"
        stored = [
            (n[len(prefix) :], text) for n, text in self.blobs.items() if n.startswith(prefix)
        ]
        stored = [it for it in stored if not (it[0][:1] == "^" and it[0][1:].isdigit())]  # caches
        return Entries(stored, lambda key, text: self.put(prefix + key, text))

    def tidy(self, room: int = 0) -> None:
        pass

    def flush(self, now: int, urgent: bool) -> None:
        pass


class Event:
    def __init__(self, key_number: int, pressed: bool) -> None:
        self.key_number, self.pressed = key_number, pressed


class ScriptedKeys(Scanner):
    """Buttons that a script presses."""

    def __init__(self) -> None:
        self.waiting: list[Any] = []

    def next_event(self) -> Any:
        return self.waiting.pop(0) if self.waiting else None


class Headless:
    """Plays the steps of a key script on one app.

    `board` keeps the time: its `now` can be set, and its `read_clock()` is what a program sees.
    """

    def __init__(self, board: Any, look: dict[str, Any], file: str, saves: dict[str, str]) -> None:
        self._board = board
        self._file = file
        self._name = file[: -len(".py")]
        self._keys = ScriptedKeys()
        self._panel = TimedPanel(look, self.now)
        saver = RamSaver(dict(saves))
        saver.put(SETTINGS, "sleep=0\nlarge=" + str(int(look["large"])))
        screen = Screen(look["width"], look["height"], look["lit"])
        shell: Any = Shell(self._panel, screen, Memory(), saver)  # type: ignore[arg-type]
        shell.clock = self
        self.shell = shell
        self.shell.buttons = Buttons(self._keys)
        self.shell.push(self.shell.launcher)
        self._loop = Loop(self.shell)
        self._next_turn = 0
        self.ended = False
        """Set this to stop the play."""
        self.surface: Any = None
        """The last one that the app made. Its pixels count as the firmware's picture."""
        self._make_surface, snail.surface = snail.surface, self._keep_surface

    def _keep_surface(self) -> Any:
        self.surface = self._make_surface()
        return self.surface

    def now(self) -> int:
        return int(self._board.read_clock())

    @property
    def blob(self) -> str:
        blob: str = self.shell.saver.get(self._name)
        return blob

    def boot(self, observer: Callable[[Any, str, str], None]) -> None:
        """Open the app as if the power had just come on."""
        snail.shell.observer = observer
        if self.shell.app:
            self.shell.discard()
        self._panel.busy_until = self._next_turn = 0
        self.shell.launcher.wanted = self._file
        self._wait_for_picture()

    def perform(self, action: str, ms: int) -> None:
        """Wait, reboot, answer `ask` or hold a button, as `Simulator` does."""
        if action.startswith("answer:"):
            keyboard = self.shell.stack[-1]
            keyboard.text, keyboard._row, keyboard._across = action[len("answer:") :], -1, 0.99
            action = "ok"
        began = int(self._board.now)
        if action == "wait":
            self._run_until(began + ms)
        elif action == "reboot":
            assert snail.shell.observer
            self.boot(snail.shell.observer)
        else:
            for pressed, at in (True, _DEBOUNCE_MS), (False, _DEBOUNCE_MS + ms):
                self._run_until(began + at)
                self._keys.waiting.append(Event(_BUTTONS.index(action), pressed))
                self._next_turn = 0
            self._run_until(began + ms + _TAP_MS)
            self._wait_for_picture()

    def _wait_for_picture(self) -> None:
        shell = self.shell
        while (shell.stale or shell.launcher.wanted) and not self.ended:
            self._turn()
        self._run_until(self._panel.busy_until)

    def _run_until(self, end: int) -> None:
        board = self._board
        while self._next_turn < end and board.now < end and not self.ended:
            self._turn()
        if board.now < end:
            board.now = end

    def _turn(self) -> None:
        board = self._board
        if board.now < self._next_turn:
            board.now = self._next_turn
        rest = self._loop.turn()
        if not rest and self.shell.app and self.shell.app.tasks:
            rest = _SHORTEST_FRAME_MS  # or a chain of after() would fill a wait with frames
        due = int(board.now) + rest
        busy_until = self._panel.busy_until
        self._next_turn = busy_until if due < busy_until else due
