"""Tells an endless loop by the work that it does, so that a run is the same on any PC.

A step is one turn of a loop or one call of a function. compiler.py makes a program report each.
"""

import itertools
import operator
import tracemalloc
from collections.abc import Callable

MOST_STEPS = 4_000_000
"""More than fit in the watchdog's 8 s on a Pico, where a bare countdown takes 2.4 µs a turn."""

_STEPS_PER_LOOK = 1000
_WEIGHED_STEPS = range(100_000, 300_000)  # only these, since tracing memory slows the PC down
_MOST_GROWTH = 4_000_000  # bytes; twenty times a Pico's heap, as the PC's objects are larger


def step_counter(look: Callable[[], None]) -> Callable[[], object]:
    """A function that calls `look` every thousandth time. Made of C parts, it costs little."""
    calls: list[Callable[[], object]] = [bool] * (_STEPS_PER_LOOK - 1)
    return map(operator.call, itertools.cycle([*calls, look])).__next__


class WorkMeter:
    def __init__(self, progress: Callable[[], object]) -> None:
        """`progress` gives a value that changes whenever the program shows that it is alive."""
        self._progress = progress
        self._mark: object = None
        self._steps = 0
        self._memory_before: int | None = None
        self._started_tracing = False

    def is_overdue(self) -> bool:
        """Count a thousand steps. True after too many; MemoryError if they are hoarding."""
        mark = self._progress()
        if mark != self._mark:
            self._mark, self._steps = mark, 0
        self._steps += _STEPS_PER_LOOK
        if self._steps not in _WEIGHED_STEPS:
            self.stop_weighing()
        elif self._growth() > _MOST_GROWTH:
            self.stop_weighing()
            raise MemoryError
        if self._steps < MOST_STEPS:
            return False
        self._steps = 0
        return True

    def stop_weighing(self) -> None:
        if self._started_tracing:
            tracemalloc.stop()
        self._memory_before, self._started_tracing = None, False

    def _growth(self) -> int:
        if self._memory_before is None:
            self._started_tracing = not tracemalloc.is_tracing()
            if self._started_tracing:
                tracemalloc.start()
            self._memory_before = tracemalloc.get_traced_memory()[0]
        return tracemalloc.get_traced_memory()[0] - self._memory_before
