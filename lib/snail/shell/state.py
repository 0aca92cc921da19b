"""The shell's parts, and the stack of sessions that shares them."""

from __future__ import annotations

from micropython import const

import snail
from snail import context
from snail import shell as package
from snail.hardware.timers import Clock, Watchdog
from snail.saves.layout import SETTINGS
from snail.shell import drive
from snail.shell.launcher import Launcher
from snail.shell.loader import App
from snail.shell.preferences import Preferences

_ROOM_AT_START = const(44_000)
"""With fewer bytes free in an app that has just opened, it is opened again in a fresh heap."""
_JOURNAL_AT_START = const(1365)
"""With fewer bytes of the journal left, it is folded first, since a large app leaves no RAM."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    from snail.context import Session
    from snail.hardware.buttons import Buttons
    from snail.hardware.panel import Panel
    from snail.shell.memory import Memory
    from snail.shell.saver import Saver
    from snail.ui.screen import Screen


class Shell:
    buttons: Buttons
    """Set after the rest, since a fault in the buttons' wiring is shown on the screen."""
    speaker_pin: Pin | None = None
    link_pins = "GP0", "GP1"
    """The names of TX and RX, for `snail.link`."""
    zone = ""
    """The setting SNAIL_UTC_OFFSET."""

    def __init__(self, panel: Panel, screen: Screen, memory: Memory, saver: Saver) -> None:
        self.panel = panel
        self.screen = screen
        self.memory = memory
        self.saver = saver
        saver.make_room = self.make_room
        self.drive: Any = drive
        self.clock = Clock()
        self.watchdog = Watchdog()
        self.preferences = Preferences(saver)
        snail.compact, snail.tall = screen.layout.compact, screen.layout.height >= 240
        snail.aspect = panel.width / panel.height
        self.launcher = Launcher(self)
        self.stack: list[Session] = []
        """The launcher, then the open app or the pages of Settings, then dialogs and notices."""
        self.app: App | None = None
        self.shown = False
        """Whether the session in front has had a picture sent yet."""
        self.stale = True
        """Whether something has happened that the panel does not show yet."""
        self.frames = 0
        """How many frames have been drawn."""
        self.went_back = False
        """Whether the session in front got there because another was closed."""
        self.last_active = 0
        """When the user last did something. The wait for sleep counts from here."""
        self._opened: set[str] = set()
        """The entries opened so far. Each leaves its names in RAM, and only a reload frees them."""
        self.apply_preferences()

    def make_room(self) -> None:
        """Free all the RAM that can be had again. The panel keeps its picture."""
        self.screen.forget()
        self.memory.make_room()

    def apply_preferences(self) -> None:
        self.panel.turn(bool(self.preferences["turned"]))
        self.panel.dim(self.preferences["contrast"])
        self.screen.lit = self.panel.use_colours(self.preferences["colours"])
        self.sleep_after = self.preferences["sleep"] * 1000
        self._clear_screen()

    def tell(self, event: str, detail: str = "") -> None:
        """Report an event to the tool that is watching, if one is."""
        if package.observer:
            package.observer(self, event, detail)

    def wake(self) -> None:
        self.last_active = self.clock.now()

    def open(self, name: str) -> None:
        """Open an entry of the launcher. The panel must have finished with the last frame."""
        launcher = self.launcher
        place = launcher.find(name)
        if place < 0:
            problem = "SNAIL_START in settings.toml names %s, which is not in apps/." % name
            self.notify("No such app", problem)
            return
        launcher.selected = place
        file = launcher.entries[place][2]
        launcher.release()
        # Compiling needs room in one piece. So the launcher's picture is freed, and then the few
        # objects that may lie in the middle of the free heap are made anew at its start.
        self._clear_screen()
        self.memory.tidy()
        self._clear_screen()
        self.buttons.forget()
        self.saver.told = ""
        is_first = not self._opened
        self._opened.add(file)
        if file == SETTINGS:
            from snail.shell.settings import Settings  # seldom used, so not kept in RAM

            self.push(Settings(self))
            return
        # This goes to flash first: if the watchdog resets the board, it names the app that hung.
        self.preferences.note_opened(file)
        self.saver.flush(self.clock.now(), True)
        self.saver.store.tidy(_JOURNAL_AT_START)
        self.memory.unload_save_upkeep()
        self.watchdog.arm()
        self.app = App(self, file)
        try:
            self.push(self.app)
            may_gain = len(self._opened) > 1 and self.memory.can_reload
            if not (may_gain and self.memory.is_short(_ROOM_AT_START)):
                return
        except MemoryError:
            if is_first or not self.memory.can_reload:
                raise
        self.discard()
        self.preferences["reopen"] = 1
        self.memory.wants_reload = True

    def notify(self, heading: str, message: str) -> None:
        """Put a notice in front of whatever is open."""
        if self.app:
            self.memory.repair()
        from snail.shell import notice  # seldom used, so not kept in RAM

        notice.show(self, heading, message)

    def push(self, session: Session) -> None:
        """Bring a new session to the front."""
        if self.stack:
            self.stack[-1].set_covered(True)
        self.stack.append(session)
        self._switch(went_back=False)
        session.start()

    def close(self) -> None:
        """Close the session in front."""
        self.stack[-1].stop()
        if self.stack[-2] is self.launcher:
            self.discard()
        else:
            self.stack.pop()
        self.saver.flush(self.clock.now(), True)
        self._switch(went_back=True)

    def discard(self) -> None:
        """Drop all sessions but the launcher, without running their hooks, and free their RAM."""
        while self.stack[-1] is not self.launcher:
            self.stack.pop().release()
        name = self.app and self.app.name
        self.app = None
        context.app = self.launcher
        self.memory.after_app()
        self._clear_screen()
        self.watchdog.disarm()
        if name and self.memory.can_reload:
            try:
                from snail.shell import leftovers  # not kept in RAM

                self.memory.wants_reload |= leftovers.clear_away(name)
                self.memory.unload_brief()
            except MemoryError:
                self.memory.wants_reload = True  # which frees any pins, and the RAM too

    def _clear_screen(self) -> None:
        self.screen.reset(bool(self.preferences["large"]))

    def _switch(self, went_back: bool) -> None:
        context.app = session = self.stack[-1]
        session.set_covered(False)
        self.shown, self.stale, self.went_back = False, True, went_back
        self.tell("open", session.name)
