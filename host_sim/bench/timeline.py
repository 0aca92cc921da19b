"""Turns the marks that a board makes into frames and pauses. Times are the chip's, in ms."""

from dataclasses import dataclass, field


@dataclass
class Frame:
    began: float
    """When the first key or tick that it shows was called; for the first, when code.py began."""
    ended: float = 0
    """When its last byte had reached the panel or, if it sent none, when it was finished."""
    settled: float = 0
    """When the glass showed it."""
    size: int = 0
    """Bytes on the bus."""
    ticked: bool = False
    held_up: float = 0
    """How long a pause kept it waiting, once it was due."""

    @property
    def ms(self) -> float:
        return self.ended - self.began + self.held_up


@dataclass
class Timeline:
    frames: list[Frame] = field(default_factory=list)
    pauses: list[tuple[float, float]] = field(default_factory=list)
    """The start and end of each garbage collection between frames."""
    pauses_in_play: list[int] = field(default_factory=list)
    """Which of them began with a tick pending."""
    pressed: float = 0
    """When a button last went down."""
    _drawing: Frame | None = None
    _sent_before: int = 0
    _from_start: bool = False
    _pausing: float | None = None

    def begin(self, event: str, now: float, sent: int) -> None:
        if not self._drawing or event == "key" and self._from_start:
            self._drawing, self._sent_before = Frame(now), sent
            self._from_start = event == "began"
            if event == "key" and self.pauses:
                start, end = self.pauses[-1]
                self._drawing.held_up = max(0, end - max(start, self.pressed))
        self._drawing.ticked |= event == "tick"

    def end(self, now: float, sent: int, last_byte: float, busy_until: float) -> None:
        frame, self._drawing = self._drawing, None
        if frame:
            frame.size = sent - self._sent_before
            frame.ended = last_byte if frame.size else now
            frame.settled = max(frame.ended, busy_until)
            self.frames.append(frame)

    def pause(self, now: float) -> None:
        """A pause starts, or ends."""
        if self._pausing is not None:
            self.pauses.append((self._pausing, now))
        self._pausing = now if self._pausing is None else None

    def charge_ticks(self, slack: list[int]) -> None:
        """Add to the frame after each pause the part of the pause for which a tick was due.

        `slack` is the time that was left until the tick when each pause in play started.
        """
        for pause, left in zip(self.pauses_in_play, slack, strict=False):
            start, end = self.pauses[pause]
            after = next((frame for frame in self.frames if frame.began >= end), None)
            if after and after.ticked:
                after.held_up = max(after.held_up, end - start - max(0, left))
