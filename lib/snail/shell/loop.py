"""The main loop: keys and ticks go in, frames come out."""

from __future__ import annotations

from micropython import const

from snail import context
from snail import shell as package
from snail.hardware import HardwareError
from snail.hardware.buttons import HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import Session
    from snail.shell.loader import App
    from snail.shell.state import Shell
    from snail.shell.unseen import Unseen

    class ReloadException(BaseException):
        """Built into CircuitPython, which raises it when a PC has written to the drive."""


_POLL_MS = const(3)  # between asking a busy panel whether it has finished
_LONGEST_REST_AWAKE = const(1000)  # the panel and the saver have timers of their own
_LONGEST_REST_WATCHED = const(5000)  # the watchdog runs on in light sleep
_LONGEST_REST = const(3_600_000)  # the clock must be read before it wraps
_E_INK_UPDATE = const(60_000)  # e-ink stays readable in sleep, so it must not stay wrong
_CTRL_C = KeyboardInterrupt  # in an app's time, that name may mean `memory.AppInterrupt`


class Loop:
    """Call `turn` again and again, resting in between, and call `stop` at the end."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.asleep = False
        """Whether the panel is off. The chip may then sleep too, between turns."""
        self._fell_asleep = 0
        self._key_is_undrawn = False
        self._unseen: Unseen | None = None
        if not shell.panel.lit:
            from snail.shell import unseen  # only e-ink needs it

            self._unseen = unseen.Unseen()

    def turn(self) -> int:
        """Do what is due, without waiting for anything.

        Returns the milliseconds for which nothing more is due, unless a button goes down or up.
        """
        try:
            return self._turn_asleep() if self.asleep else self._turn_awake()
        except BaseException as error:
            app = self.shell.app
            if not app:
                raise
            try:
                self._recover(app, error)
            except MemoryError:
                self.shell.discard()  # to make room for the report
                self._recover(app, error)
            return 0

    def stop(self) -> None:
        """Let the open app save, before a reload or after Ctrl-C."""
        shell = self.shell
        app = shell.app
        try:
            shell.watchdog.feed()
            shell.saver.flush(0, True)  # first, in case stop() hangs and the board is reset
            if app:
                context.app = app
                app.stop()
        except BaseException as error:
            shell.memory.repair()
            if not app or _is_interrupt(error):
                raise
            # If this error went on, it would take the place of the reload.
            from snail.shell import faults

            faults.to_console(shell, app, error)
        finally:
            shell.watchdog.disarm()
            shell.saver.flush(0, True)
            while app and app.tasks:
                app.tasks.pop().close()

    def _recover(self, app: App, error: BaseException) -> None:
        """Close the app and show `error`, or raise that again if it is not of the app's making."""
        self.shell.memory.repair()
        if _is_interrupt(error) or isinstance(error, HardwareError) and not app.running:
            raise error
        from snail.shell import faults  # seldom used, so not kept in RAM

        if self.asleep:
            self._wake()
        faults.report(self.shell, app, error)

    def _turn_awake(self) -> int:
        shell = self.shell
        shell.watchdog.feed()
        now = shell.clock.now()
        ready = shell.panel.ready(now)
        if self._unseen and ready and shell.shown and not self._key_is_undrawn:
            self._unseen.settled()
        key = shell.buttons.next(now, ready and not shell.stale) if shell.shown else ""
        pressed = self._deliver_keys(key, now) if key else False
        session = shell.stack[-1]
        if session is shell.launcher and shell.memory.wants_reload and shell.memory.can_reload:
            return 0  # a picture now would invite presses that the reload would lose
        if ready:
            if session is shell.launcher and shell.launcher.wanted:
                wanted, shell.launcher.wanted = shell.launcher.wanted, ""
                shell.open(wanted)
                return 0
            if session.period and shell.shown and now >= session.due:
                self._tick(session, now)
        rest = self._run_tasks(now, ready) if shell.app and shell.app.tasks else _LONGEST_REST
        session = shell.stack[-1]  # a tick or a task may have opened a dialog
        if ready and shell.stale:
            if not session.period:
                shell.buttons.ticked()  # without ticks, held() means down at this moment
            items = session.compose()
            shell.screen.draw(items, session.hint)
            if self._unseen:
                self._unseen.drawn(items, session, not shell.shown)
                self._key_is_undrawn = False

        saver = shell.saver
        if saver.pending:
            # What a press saves is written at once; what ticks and repeats save is thinned.
            saver.flush(now, pressed)
            shell.memory.unload_save_upkeep()
        if saver.notice:
            message, saver.notice = saver.notice, ""
            print("Saves:", message)
            shell.notify("Saves", message)
            return 0
        if not ready:
            return _POLL_MS
        if shell.stale:
            self._send_frame(session, now)
            return 0  # the frame took time, so something else may be due
        return min(rest, self._idle(session, now))

    def _run_tasks(self, now: int, ready: bool) -> int:
        """Give each of the app's tasks a turn. Return how long it is until one needs the next."""
        tasks = self.shell.app.tasks if self.shell.app else []
        rest = _LONGEST_REST
        for task in tasks[:]:
            ms = task.turn(now, ready, self.asleep)
            if ms is None:
                tasks.remove(task)
                rest = 0  # it may have called the app, which may have started another
            elif ms < rest:
                rest = ms
        return rest

    def _deliver_keys(self, key: str, now: int) -> bool:
        """Hand on this key and any others that wait. Return False if it was only a repeat."""
        shell = self.shell
        buttons = shell.buttons
        pressed = not buttons.repeated
        shell.last_active = now
        while key:
            session = shell.stack[-1]
            if self._unseen and key != HOME and not self._unseen.allows(key, session):
                key = buttons.next(now, False)
                continue
            was_stale = shell.stale
            shell.stale = self._key_is_undrawn = True
            shell.tell("key", key)
            if not session.period:
                buttons.ticked()
            if key == HOME:
                while shell.stack[-1] is not shell.launcher:
                    shell.close()
            elif not session.key(key) and key == "back":
                shell.close()
            elif session is shell.launcher and shell.launcher.wanted:
                shell.shown = False  # further presses are not for the launcher
            elif buttons.repeated and shell.stack[-1] is session and session.ticks_quickly():
                shell.stale = was_stale  # the next tick's frame will show it
            key = buttons.next(now, False) if shell.shown else ""
        return pressed

    def _tick(self, session: Session, now: int) -> None:
        # A late tick is not made up for: the game slows down, and no move goes unseen.
        due = session.due + session.period
        session.due = due if due > now else now + session.period
        shell = self.shell
        shell.stale = True
        if package.observer:  # asked here, to spare each frame two calls
            shell.tell("tick")
        session.tick()
        shell.buttons.ticked()

    def _send_frame(self, session: Session, now: int) -> None:
        shell = self.shell
        if not shell.shown:
            self._drop_early_presses()
        in_play = session.in_play()
        if in_play:
            shell.last_active = now
        spans = shell.screen.changes()
        if spans:
            shell.panel.show(shell.screen.shown, spans, session.clean, in_play)
        shell.stale = False
        shell.shown = True
        shell.frames += 1
        if shell.memory.is_tight:
            shell.screen.forget_caches()
        if package.observer:
            shell.tell("frame")
        if spans and not (in_play or shell.panel.lit):
            shell.saver.store.tidy()  # while e-ink refreshes, a fold keeps nobody waiting
            shell.memory.unload_save_upkeep()

    def _drop_early_presses(self) -> None:
        """Presses made before a session's first picture were meant for the screen before it."""
        shell = self.shell
        buttons = shell.buttons
        # A BACK that closed that screen, or opened a pause, may still be held on its way home.
        home_at = buttons.down.get("back") if shell.went_back or shell.app else None
        if home_at is not None:
            while buttons.next(home_at - 1, False):
                pass
            home_at = buttons.down.get("back")
        buttons.forget()
        if home_at is not None:
            buttons.down["back"] = home_at

    def _idle(self, session: Session, now: int) -> int:
        """Fall asleep if it is time to. Return how long it is until something is due."""
        shell = self.shell
        if shell.frames >= shell.memory.next_check and shell.app:
            shell.memory.check_heap(shell.frames, session.in_play())
            return 0
        until = now + _LONGEST_REST_AWAKE
        if session.period and session.due < until:
            until = session.due
        down = shell.buttons.down
        if down:
            shell.last_active = now
            for name in down:
                if now < down[name] < until:
                    until = down[name]  # its next repeat
        elif 0 < shell.sleep_after <= now - shell.last_active and not session.in_play():
            shell.saver.flush(now, True)
            shell.panel.sleep(True)
            self.asleep, self._fell_asleep = True, now
            return 0
        return until - now

    def _turn_asleep(self) -> int:
        """Keep slow ticks going, until a button is pressed or the app calls for the screen."""
        shell = self.shell
        session = shell.stack[-1]
        shell.watchdog.feed()
        now = shell.clock.now()
        if shell.buttons.waiting() or shell.last_active >= self._fell_asleep:
            self._wake()
            return 0
        if session.period and now >= session.due:
            self._tick(session, now)
            if session.in_play():
                shell.wake()
            return 0
        rest = self._run_tasks(now, True)
        shell.saver.flush(now, False)
        if shell.stale and not shell.panel.lit and now - self._fell_asleep >= _E_INK_UPDATE:
            # The next turn shows one frame, and the one after it falls asleep again.
            self.asleep = False
            shell.panel.sleep(False)
            return 0
        watched = shell.watchdog.armed or shell.saver.pending
        rest = min(rest, _LONGEST_REST_WATCHED) if watched else rest
        return min(rest, session.due - now) if session.period else rest

    def _wake(self) -> None:
        self.asleep = False
        self.shell.panel.sleep(False)
        # E-ink shows its picture in sleep, so there the press that wakes it also acts.
        if self.shell.panel.lit:
            self.shell.buttons.forget()
        self.shell.wake()


def _is_interrupt(error: BaseException) -> bool:
    """Whether CircuitPython raised `error`, for Ctrl-C or for a reload."""
    return type(error) is ReloadException or type(error) is _CTRL_C and not error.args
