"""Puts an idle device to sleep, and keeps its slow ticks going."""

from __future__ import annotations

from snail.hardware.power import Sleeper
from snail.shell import loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell

_BETWEEN_FEEDS = 5000  # ms; the watchdog runs on in light sleep
_LONGEST = 3_600_000  # the clock must be read before it wraps
_E_INK_UPDATE = 60_000  # e-ink stays readable in sleep, so it must not stay wrong


def doze(shell: Shell) -> None:
    """Return when a button is pressed, or the app calls `wake()` or starts to play."""
    session, clock = shell.stack[-1], shell.clock
    since = shell.awake_since
    shell.saver.flush(clock.now(), True)
    shell.panel.sleep(True)
    sleeper = Sleeper(shell.buttons)
    began = clock.now()
    roused = True
    try:
        while shell.awake_since == since and not session.in_play():
            shell.guard.feed()
            soon = shell.guard.armed or shell.saver.pending
            ms = _BETWEEN_FEEDS if soon else _LONGEST
            if session.period:
                ms = min(ms, session.due - clock.now())
            if ms > 0 and sleeper.sleep(ms):
                break
            shell.guard.feed()
            if session.period:
                loop.tick(shell, clock.now())
            shell.saver.flush(clock.now(), False)
            if shell.stale and not shell.panel.lit and clock.now() - began >= _E_INK_UPDATE:
                roused = False  # the loop shows one frame, and comes back here
                break
    finally:
        sleeper.end()
        shell.panel.sleep(False)
        if roused:
            shell.wake()
