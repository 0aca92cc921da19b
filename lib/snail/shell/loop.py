"""The main loop: keys and ticks go in, frames come out."""

from __future__ import annotations

import time

from micropython import const

from snail import context
from snail.hardware.buttons import HOME
from snail.hardware.guard import Guard
from snail.shell import load, memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell

_NAP = const(3)  # ms between looks at the buttons
_LITTER = const(24_000)  # bytes of garbage that are worth a collection
_LITTER_IN_PLAY = const(16_000)  # less, so that none is forced in the middle of a heavy frame
_NOT_THE_APPS = ("KeyboardInterrupt", "ReloadException", "HardwareError")


def run(shell: Shell) -> None:
    """Go on until a reload or Ctrl-C, and then keep the open app's state."""
    shell.guard = Guard()
    try:
        if shell.guard.bit:
            load("faults").after_watchdog(shell)
        memory.remember()
        memory.claim()
        shell.screen.litter = _LITTER
        while True:
            try:
                _step(shell)
            except BaseException as error:
                if type(error).__name__ in _NOT_THE_APPS or not shell.stack[-1].file:
                    raise
                # First make room, since memory may be what ran out.
                shell.stack[-1].release()
                _forget_app(shell)
                load("faults").report(shell, error)
    finally:
        try:
            for session in shell.stack:
                context.app = session
                session.stop()
        finally:
            shell.saver.flush(0, True)
            shell.guard.disarm()


def _step(shell: Shell) -> None:
    """One turn of the loop. It waits a few milliseconds at most, unless the board sleeps."""
    shell.guard.feed()
    now = shell.clock.now()
    ready = shell.panel.ready(now)
    pressed = _keys(shell, now, ready)
    if ready and shell.launcher.wanted:
        load("loader").launch(shell)
    elif ready and shell.shown:
        _time(shell, now)
    session = shell.stack[-1]
    if ready and shell.stale:
        shell.screen.draw(session.compose(), session.hint)

    saver = shell.saver
    if saver.pending:
        # What a press saves is written at once; what ticks and repeats save is thinned.
        saver.flush(now, pressed)
    if saver.notice:
        load("notice").about_saves(shell)
    elif ready and shell.stale:
        if not shell.shown:
            # Presses made before a session's first picture were meant for the screen before it.
            shell.buttons.forget()
        shell.show()
    elif session.will_need:
        __import__(session.will_need.pop())
    elif shell.screen.litter >= (_LITTER_IN_PLAY if session.in_play() else _LITTER):
        shell.screen.litter = 0
        memory.tidy()
    else:
        due = session.due - now if ready and session.period else _NAP
        time.sleep(max(0, min(due, _NAP)) / 1000)


def _keys(shell: Shell, now: int, ready: bool) -> bool:
    """Hand on the keys that wait; say whether any was a press, not a repeat."""
    buttons = shell.buttons
    pressed = False
    while shell.shown and not shell.launcher.wanted:
        key = buttons.next(now, ready and not shell.stale)
        if not key:
            break
        shell.awake_since = now
        shell.stale = True
        pressed |= not buttons.repeated
        shell.tell("key", key)
        if key == HOME:
            while len(shell.stack) > 1:
                close(shell)
        elif not shell.stack[-1].key(key) and key == "back":
            close(shell)
    return pressed


def _time(shell: Shell, now: int) -> None:
    session = shell.stack[-1]
    if session.period:
        tick(shell, now)
    if session.in_play() or shell.buttons.down:
        shell.awake_since = now
    elif not shell.stale and 0 < shell.preferences["sleep"] * 1000 <= now - shell.awake_since:
        load("sleep").doze(shell)


def tick(shell: Shell, now: int) -> None:
    """Run the tick of the session in front, if it is due."""
    session = shell.stack[-1]
    if now >= session.due:
        # A late tick is not made up for: the game slows down, and no move goes unseen.
        session.due += session.period
        if session.due <= now:
            session.due = now + session.period
        shell.stale = True
        shell.tell("tick")
        session.tick()
        shell.buttons.ticked()


def close(shell: Shell) -> None:
    """Close the session in front, and give back all that it used."""
    shell.stack[-1].stop()
    shell.stack.pop().release()
    shell.saver.flush(shell.clock.now(), True)
    if len(shell.stack) == 1:
        shell.guard.disarm()
        _forget_app(shell)
    shell.switch()


def _forget_app(shell: Shell) -> None:
    shell.screen.reset(bool(shell.preferences["large"]))
    memory.unload()
    shell.screen.litter = _LITTER
