"""Estimates how long a board takes over a tick, from the instructions that it runs on the PC."""

import collections
import dis
import functools
import statistics
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

MS_PER_INSTRUCTION = 0.00045
MS_PER_CALL = 0.005
"""Both are fitted to the emulated RP2040. tests/lint/test_speed.py holds them to it."""

_FIRST_TICKS, _THEN_EVERY = 8, 499  # a prime, so as not to fall in step with the app
_MOST_MS = 5000  # of a board's time in all, since counting is slow
_FEWEST_TICKS = 3
_BRISK_MS = 25


@functools.lru_cache(maxsize=4096)
def _instructions_by_line(code: CodeType) -> collections.Counter[int | None]:
    return collections.Counter(it.positions and it.positions.lineno for it in dis.Bytecode(code))


class Stopwatch:
    """Times some of an app's ticks, each with the draw() that follows it."""

    def __init__(self, now: Callable[[], float]) -> None:
        """`now` is the board's clock, which moves while the app sleeps."""
        self._now = now
        self._ticks = 0
        self._total = 0.0
        self._samples: dict[int, list[float]] = {}
        """By the period of the tick."""
        self._awaiting_draw: list[float] | None = None
        self.share = 1.0
        """Of the usual number of ticks, how many the PC has time to play."""

    def tick(self, period: int, hook: Callable[[], None]) -> None:
        self._ticks += 1
        is_due = self._ticks <= _FIRST_TICKS or self._ticks % _THEN_EVERY == 0
        if is_due and (self._total < _MOST_MS or self._ticks <= _FEWEST_TICKS):
            self._awaiting_draw = self._samples.setdefault(period, [])
            self._awaiting_draw.append(self._time(hook))
            if self._ticks >= _FEWEST_TICKS:
                self.share = _BRISK_MS / max(_BRISK_MS, statistics.median(self._awaiting_draw))
        else:
            hook()

    def draw(self, hook: Callable[[], None]) -> None:
        samples, self._awaiting_draw = self._awaiting_draw, None
        if samples:
            samples[-1] += self._time(hook)
        else:
            hook()

    @property
    def wants_draw(self) -> bool:
        return self._awaiting_draw is not None

    def tightest(self) -> tuple[float, int] | None:
        """The median time of a tick, and its period, for the period that it fills most."""
        typical = [
            (statistics.median(samples), period)
            for period, samples in self._samples.items()
            if len(samples) >= _FEWEST_TICKS
        ]
        return max(typical, key=lambda it: it[0] / it[1], default=None)

    def _time(self, hook: Callable[[], None]) -> float:
        instructions = calls = 0

        def called(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal calls
            if not frame.f_code.co_filename.startswith(("apps/", "/apps/", "/lib/")):
                return None
            calls += 1
            by_line = _instructions_by_line(frame.f_code)

            def stepped(frame: FrameType, event: str, _: Any) -> Any:
                nonlocal instructions
                if event == "line":
                    instructions += by_line[frame.f_lineno]
                return stepped

            return stepped

        began, tracer = self._now(), sys.gettrace()
        sys.settrace(called)
        try:
            hook()
        finally:
            sys.settrace(tracer)
        ms = instructions * MS_PER_INSTRUCTION + calls * MS_PER_CALL + self._now() - began
        self._total += ms
        return ms
