"""The chip's two timers: the clock, and the watchdog that ends an app which never returns."""

from __future__ import annotations

import microcontroller
import supervisor

SECONDS = 8  # the longest that the RP2040 allows


class Clock:
    """Milliseconds that never wrap. It must be read once in the six days that `ticks_ms` lasts."""

    def __init__(self) -> None:
        self._ticks = supervisor.ticks_ms()
        self._total = 0

    def now(self) -> int:
        ticks = supervisor.ticks_ms()
        self._total += (ticks - self._ticks) & 0x1FFFFFFF
        self._ticks = ticks
        return self._total


class Watchdog:
    """On a board that has no watchdog, this does nothing."""

    def __init__(self) -> None:
        self._timer = getattr(microcontroller, "watchdog", None)
        self.armed = False
        # The reset reason stays the same after a reload, but a mended app should run again then.
        self.caused_this_start = (
            microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
            and supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        )

    def arm(self) -> None:
        if self._timer is None or self.armed:
            return
        from watchdog import WatchDogMode

        self._timer.timeout = SECONDS
        try:
            self._timer.mode = WatchDogMode.RAISE  # an exception can name the line
        except (NotImplementedError, ValueError):
            self._timer.mode = WatchDogMode.RESET
        self.armed = True

    def disarm(self) -> None:
        if self._timer is not None and self.armed:
            try:
                self._timer.mode = None
                self.armed = False
            except (NotImplementedError, RuntimeError):
                pass  # this chip's watchdog cannot be stopped, so it goes on being fed

    def feed(self) -> None:
        timer = self._timer
        if self.armed and timer is not None and timer.mode:
            timer.feed()

    def raised(self, error: BaseException) -> bool:
        """Whether `error` is the watchdog's own exception."""
        if self._timer is None:
            return False
        import watchdog

        return isinstance(error, getattr(watchdog, "WatchDogTimeout", ()))
