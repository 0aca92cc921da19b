"""The watchdog, which ends an app that never returns."""

from __future__ import annotations

import microcontroller
import supervisor

SECONDS = 8  # the RP2040's longest


class Guard:
    def __init__(self) -> None:
        self._dog = getattr(microcontroller, "watchdog", None)
        self.armed = False
        # The reset reason outlives a reload, which is how a mended app comes back.
        self.bit = (
            microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
            and supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        )
        """Whether the watchdog caused this start."""

    def arm(self) -> None:
        if self._dog is None or self.armed:
            return
        from watchdog import WatchDogMode

        self._dog.timeout = SECONDS
        try:
            self._dog.mode = WatchDogMode.RAISE  # an exception can name the line
        except (NotImplementedError, ValueError):
            self._dog.mode = WatchDogMode.RESET
        self.armed = True

    def disarm(self) -> None:
        if self._dog is not None and self.armed:
            try:
                self._dog.mode = None
                self.armed = False
            except (NotImplementedError, RuntimeError):
                pass  # this chip's watchdog cannot be stopped, so it goes on being fed

    def feed(self) -> None:
        if self.armed and self._dog is not None and self._dog.mode:
            self._dog.feed()
