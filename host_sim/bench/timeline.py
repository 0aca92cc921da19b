"""Turns the marks that a board makes into frames and their costs. Times are the chip's, in ms."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple


class Usage(NamedTuple):
    """How the chip has spent its time, from power-on to some moment."""

    working: float
    """With the core awake, outside time.sleep()."""
    sleeping: float
    """Inside time.sleep()."""


class BusyMeter:
    """Tells work from rest.

    Inside time.sleep() the core is awake for two reasons. Interrupts and background tasks, such as
    the scan of the buttons, are work. The spin through the last millisecond is not. So the share
    of work is sampled while the core still stops now and then, and is charged to the whole sleep.

    Each method takes the chip's clock, and how long its core has been awake in all.
    """

    def __init__(self) -> None:
        self._slept = self._awake_in_sleep = 0.0
        self._sampled = self._awake_in_samples = 0.0
        self._sleep_began: tuple[float, float] | None = None
        self._last_stop: tuple[float, float] | None = None

    def begin_sleep(self, now: float, awake: float) -> None:
        self._sleep_began, self._last_stop = (now, awake), None

    def note_stopped_core(self, now: float, awake: float) -> None:
        if self._sleep_began and self._last_stop:
            then, awake_then = self._last_stop
            self._sampled += now - then
            self._awake_in_samples += awake - awake_then
        self._last_stop = now, awake

    def end_sleep(self, now: float, awake: float) -> None:
        if self._sleep_began:
            then, awake_then = self._sleep_began
            self._slept += now - then
            self._awake_in_sleep += awake - awake_then
            self._sleep_began = None

    def usage(self, awake: float) -> Usage:
        """Call it while the board is not inside time.sleep()."""
        return Usage(awake - self._awake_in_sleep, self._slept)

    def busy_between(self, earlier: Usage, later: Usage) -> float:
        background = self._awake_in_samples / self._sampled if self._sampled else 0
        return later.working - earlier.working + background * (later.sleeping - earlier.sleeping)


@dataclass
class Frame:
    began: float
    """When the first key or tick that it shows was handed on; for the first, when code.py began."""
    ticked: bool = False
    retimed: bool = False
    """Whether the app started or stopped its ticks on the way to this frame."""
    ended: float = 0
    """When its last byte had reached the panel or, if it sent none, when it was finished."""
    settled: float = 0
    """When the glass showed it."""
    size: int = 0
    """Bytes on the bus."""
    usage: Usage = Usage(0, 0)
    """At the moment when it was finished."""

    @property
    def ms(self) -> float:
        """The time from its cause to its last byte."""
        return self.ended - self.began


class Beat(NamedTuple):
    """From one frame of a steady run of ticks to the next, with any frames for keys in between."""

    gap: float
    busy: float


class Timeline:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.meter = BusyMeter()
        self._drawing: Frame | None = None
        self._sent_before = 0

    def note(self, event: str, now: float, sent: int) -> None:
        """Something has happened that leads to a frame. `sent` counts all bytes on the bus."""
        if not self._drawing:
            self._drawing, self._sent_before = Frame(now), sent
        self._drawing.ticked |= event == "tick"
        self._drawing.retimed |= event == "every"

    def end(self, now: float, awake: float, sent: int, last_byte: float, busy_until: float) -> None:
        frame, self._drawing = self._drawing, None
        if frame:
            frame.size = sent - self._sent_before
            frame.ended = last_byte if frame.size else now
            frame.settled = max(frame.ended, busy_until)
            frame.usage = self.meter.usage(awake)
            self.frames.append(frame)

    def beats(self, frames: list[Frame]) -> list[Beat]:
        """The beats in these frames, leaving out those in which the ticks stopped or started."""
        runs: list[list[Frame]] = [[]]
        for frame in frames:
            if frame.retimed:
                runs.append([])
            elif frame.ticked:
                runs[-1].append(frame)
        return [
            Beat(later.ended - earlier.ended, self.meter.busy_between(earlier.usage, later.usage))
            for run in runs
            for earlier, later in pairwise(run)
        ]
