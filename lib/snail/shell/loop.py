"""The main loop: keys and ticks go in, frames come out."""

from __future__ import annotations

import time

from micropython import const

import snail
from snail import context
from snail import shell as package
from snail.hardware import HardwareError
from snail.hardware.buttons import HOME, Buttons
from snail.hardware.clock import Clock
from snail.hardware.guard import Guard
from snail.shell import drive, memory
from snail.shell.launcher import Launcher
from snail.shell.preferences import Preferences
from snail.shell.saver import Saver
from snail.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.panel import Panel
    from snail.hardware.wiring import Wiring
    from snail.shell.session import Session

_NAP = const(3)  # ms between looks at the buttons
_LITTER = const(40_000)  # bytes of garbage that are worth a collection
_IN_PLAY = const(1000)  # an app that ticks faster than this is being played


class Shell:
    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self.drive = drive
        self.clock = Clock()
        self.guard = Guard()
        self.saver = Saver()
        self.preferences = Preferences(self.saver)
        self.screen = Screen(panel.width, panel.height, panel.lit)
        snail.compact = panel.height < 96
        self.launcher = Launcher(self)
        self.stack: list[Session] = []
        """The launcher, then the open app if any, then a notice if any."""
        self.stale = True
        """Whether something has happened that the panel does not show yet."""
        self.awake_since = 0
        self._pressed = self._shown = self._warm = False

    def start(self, wiring: Wiring) -> None:
        if wiring.choice("trace", ("0", "1")) == "1":
            package.observer = memory.load("trace").to_console
        self.apply_preferences()
        try:
            self.buttons = Buttons(wiring)
        except (HardwareError, ValueError) as error:
            memory.load("notice").halt(self, str(error))
        self.push(self.launcher)
        if self.guard.bit:
            memory.load("faults").after_watchdog(self)
        else:
            self.launcher.wanted = wiring.values.get("start", "")

    def apply_preferences(self) -> None:
        self.panel.turn(bool(self.preferences["turned"]))
        self.panel.dim(self.preferences["contrast"])
        self.screen.reset(bool(self.preferences["large"]))

    def tell(self, event: str, detail: str = "") -> None:
        if package.observer:
            package.observer(self, event, detail)

    def push(self, session: Session) -> None:
        """Bring a session to the front."""
        self.stack.append(session)
        self._switch()
        session.start()

    def pop(self) -> None:
        """Close the session in front, and give back all that it used."""
        self.stack[-1].stop()
        self.stack.pop().release()
        self.saver.flush(self.clock.now(), True)
        if len(self.stack) == 1:
            self.guard.disarm()
            self.screen.reset(bool(self.preferences["large"]))
            memory.unload()
            self.screen.litter = _LITTER
        self._switch()

    def _switch(self) -> None:
        context.app = session = self.stack[-1]
        self._shown = False
        self.stale = True
        self.tell("open", session.name)

    def wake(self) -> None:
        self.awake_since = self.clock.now()

    def step(self) -> None:
        """One turn of the loop. It waits a few milliseconds at most, unless the board sleeps."""
        self.guard.feed()
        now = self.clock.now()
        ready = self.panel.ready(now)
        try:
            self._advance(now, ready)
            session = self.stack[-1]
            if ready and self.stale:
                self.screen.draw(session.compose(), session.hint)
        except BaseException as error:
            ours = type(error).__name__ in ("KeyboardInterrupt", "ReloadException", "HardwareError")
            if ours or not self.stack[-1].file:
                raise
            self.stack[-1].release()  # first, since memory may be what ran out
            memory.load("faults").report(self, error)
            return
        saver = self.saver
        if saver.pending:
            # What a press saves is written at once; what ticks and repeats save is thinned.
            saver.flush(now, self._pressed)
        self._pressed = False
        if saver.notice:
            memory.load("notice").about_saves(self)
        elif ready and self.stale:
            self._show(session)
        elif not self._warm:
            self._warm = True
            memory.warm_up()
        else:
            due = session.due - now if ready and session.period else _NAP
            time.sleep(max(0, min(due, _NAP)) / 1000)

    def _advance(self, now: int, ready: bool) -> None:
        buttons = self.buttons
        while self._shown:
            key = buttons.next(now, ready and not self.stale)
            if not key:
                break
            self.awake_since = now
            self.stale = True
            self._pressed |= not buttons.repeated
            self.tell("key", key)
            if key == HOME:
                while len(self.stack) > 1:
                    self.pop()
            elif not self.stack[-1].key(key) and key == "back" and len(self.stack) > 1:
                self.pop()
            elif self.launcher.wanted:
                break
        if self.launcher.wanted:
            memory.load("loader").launch(self)
        elif ready and self._shown:
            period = self.stack[-1].period
            if period:
                self.tick(now)
            if 0 < period < _IN_PLAY or buttons.down:
                self.awake_since = now
            elif not self.stale and 0 < self.preferences["sleep"] * 1000 <= now - self.awake_since:
                memory.load("sleep").doze(self)

    def tick(self, now: int) -> None:
        session = self.stack[-1]
        if now >= session.due:
            # A late tick is not made up for: the game slows down, and no move goes unseen.
            session.due += session.period
            if session.due <= now:
                session.due = now + session.period
            self.stale = True
            self.tell("tick")
            session.tick()
            self.buttons.ticked()

    def _show(self, session: Session) -> None:
        screen = self.screen
        spans = screen.changes()
        if spans:
            self.panel.show(screen.shown, spans, session.clean, 0 < session.period < _IN_PLAY)
        self.stale = False
        if not self._shown:
            # Presses made before a session's first picture were meant for the screen before it.
            self._shown = True
            self.buttons.forget()
        self.tell("frame")
        if screen.litter >= _LITTER:
            screen.litter = 0
            memory.tidy()

    def stop(self) -> None:
        """The program is ending, at a reload or Ctrl-C: keep the open app's state."""
        try:
            for session in self.stack:
                context.app = session
                session.stop()
        finally:
            self.saver.flush(0, True)
            self.guard.disarm()
            self.panel.close()
