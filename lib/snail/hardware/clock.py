"""Milliseconds that never wrap."""

from supervisor import ticks_ms


class Clock:
    """It must be read at least once in the six days that `ticks_ms` takes to wrap."""

    def __init__(self) -> None:
        self._ticks = ticks_ms()
        self._total = 0

    def now(self) -> int:
        ticks = ticks_ms()
        self._total += (ticks - self._ticks) & 0x1FFFFFFF
        self._ticks = ticks
        return self._total
