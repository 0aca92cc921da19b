"""A simulator that a person is playing: real time, live reload, and the tools' keys."""

import time
from collections.abc import Callable
from pathlib import Path

from host_sim.devices.catalog import HANDHELDS
from host_sim.errors import UserError, printable
from host_sim.player import TAP_MS
from host_sim.testing import Simulator
from host_sim.views.recorder import Recorder

TOOLS = {"p": "panel", "c": "screenshot", "g": "GIF", "f": "figures"}
"""The key of each tool."""

_LOOK_EVERY = 0.4  # seconds between looks at the files
LONGEST_STEP_MS = 100  # a PC that was suspended does not make up the time


class Live:
    tools = TOOLS

    def __init__(self, make: Callable[[str | None], Simulator], panel: str | None) -> None:
        """`make` starts a simulator with a panel, or with the drive's own if given None."""
        self._make = make
        self.sim = make(panel)
        self.note = ""
        """What the last tool did."""
        self._recorder: Recorder | None = None
        self._figures = False
        self._changes: list[tuple[float, str, bool]] = []
        """Buttons to push or let go, and when."""
        self._last = self._looked = time.monotonic()
        self._app = self.sim.app or self.sim.drive.keys.get("SNAIL_START", "")
        """The app to open again after a reload or a change of panel."""

    @property
    def consoles(self) -> list["Live"]:
        """The handhelds to show, from left to right."""
        return [self]

    @property
    def status(self) -> str:
        if self._figures:
            ms, size = self.sim.frame_cost
            return f"last frame: {ms:.1f} ms on this PC, {size} bytes on the bus"
        return printable(self.note, one_line=True) or self.sim.drive.panel

    def set_button(self, button: str, down: bool, after: float = 0) -> None:
        """A tap quicker than the debounce, or than one of our steps, is stretched to count."""
        earlier = [at + TAP_MS for at, other, _ in self._changes if other == button]
        self._changes.append((max([self.sim.now + after, *earlier]), button, down))

    def tap(self, button: str, ms: float = TAP_MS) -> None:
        """A press whose release is not reported. Taps stay in order, and few wait at a time."""
        if len(self._changes) < 24:
            start = max([0, *(at - self.sim.now + 10 for at, _, _ in self._changes)])
            self._changes += [(self.sim.now + start, button, True)]
            self._changes += [(self.sim.now + start + ms, button, False)]

    def advance(self) -> None:
        """Catch up with the PC's clock."""
        now = time.monotonic()
        self.run(min(1000 * (now - self._last), LONGEST_STEP_MS))
        self._last = now
        self.follow_files()

    def follow_files(self) -> None:
        """Keep the drive's folder up to date, and reload if a file has been edited."""
        now = time.monotonic()
        self.sim.drive.keep()
        if now - self._looked > _LOOK_EVERY:
            self._looked = now
            self.reload_if_edited()

    def run(self, ms: float, *linked: "Live") -> None:
        """Let time pass, and work the buttons of this console and of any that is linked to it."""
        sim, began = self.sim, self.sim.now
        due = [(change, live) for live in (self, *linked) for change in live._due(ms)]
        for (wait, button, down), live in sorted(due, key=lambda it: it[0]):
            sim.run(max(0, began + wait - sim.now))
            live.sim.set_button(button, down)
        sim.run(max(0, began + ms - sim.now))
        for live in self, *linked:
            live._note_where_the_player_is()

    def _due(self, ms: float) -> list[tuple[float, str, bool]]:
        """Take the changes of the next `ms`, each with the wait for it in place of its time."""
        now, changes = self.sim.now, sorted(self._changes)
        self._changes = [change for change in changes if change[0] >= now + ms]
        return [(at - now, button, down) for at, button, down in changes if at < now + ms]

    def _note_where_the_player_is(self) -> None:
        """An app that has failed is still the one to come back to, until its error is dismissed."""
        in_launcher = self.sim.shell is not None and len(self.sim.shell.stack) == 1
        if self.sim.app or in_launcher:
            self._app = self.sim.app

    def reload_if_edited(self) -> None:
        drive = self.sim.drive
        try:
            edits = drive.edits()
        except UserError as error:
            self.note = str(error)
            return
        if not edits:
            return
        self.note = "reloaded " + ", ".join(sorted(Path(name).name for name in edits))
        drive.keys["SNAIL_START"] = self._app
        panel = drive.panel
        try:
            self.sim.copy(drive.edits())
        except (OSError, UserError) as error:
            self.note = f"could not copy to the drive: {error}"
        if drive.panel != panel:
            self._restart(None)

    def use(self, key: str) -> None:
        """Use the tool of this key."""
        if key == "p":
            names = list(HANDHELDS)
            self._restart(names[(names.index(self.sim.drive.panel) + 1) % len(names)])
        elif key == "c":
            self._save("png", self.sim.picture.save)
        elif key == "g" and not self._recorder:
            self._recorder = Recorder(self.sim)
            self.sim.on_frame = self._recorder.sample
            self.note = "recording; G stops"
        elif key == "g":
            self._end_recording()
        self._figures = key == "f" and not self._figures

    def close(self) -> None:
        self._end_recording()
        self.sim.shut_down()

    def _restart(self, panel: str | None) -> None:
        self.close()
        self.sim = self._make(panel)
        self._changes.clear()
        self.note = ""
        if self.sim.app != self._app:
            self.sim.drive.keys["SNAIL_START"] = self._app
            self.sim.copy(self.sim.drive.edits())

    def _end_recording(self) -> None:
        if self._recorder:
            self._save("gif", self._recorder.save)
            self._recorder, self.sim.on_frame = None, lambda: None

    def _save(self, suffix: str, write: Callable[[Path], None]) -> None:
        """Write a new file in the current folder. A folder that refuses does not end the game."""
        name = self.sim.app.strip("/") or "snailbox"
        paths = (Path(f"{name}-{number}.{suffix}") for number in range(1, 100_000))
        path = next(path for path in paths if not path.exists())
        try:
            write(path)
            self.note = f"saved {path}"
        except OSError as error:
            self.note = f"could not save {path}: {error.strerror}"
