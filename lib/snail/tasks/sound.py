"""The task of `snail.tone` and `snail.play`. It changes the speaker's pitch between frames."""

from __future__ import annotations

from micropython import const

from snail.context import Session, Task
from snail.ui import need

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.hardware.speaker import Speaker

_MOST_TUNES_KEPT = const(8)
_tunes: dict[str, Sequence[int]] = {}


def tone(app: Session, hz: float, ms: float) -> None:
    for number in hz, ms:
        need("tone", number, (int, float), "numbers")
    if not ((hz == 0 or 20 <= hz <= 20_000) and (ms == 0 or 1 <= ms <= 60_000)):
        raise ValueError(
            "tone() needs 20 to 20,000 Hz and 1 to 60,000 ms, not %s and %s" % (hz, ms)
        )
    _start(app, (round(hz), round(ms)))


def play(app: Session, tune: str) -> None:
    """A tune is read even with no speaker, so that a mistake in it shows on every board."""
    if need("play", tune) not in _tunes:
        from snail.tasks import rtttl  # an app that only beeps does without it

        if len(_tunes) >= _MOST_TUNES_KEPT:
            _tunes.clear()
        _tunes[tune] = rtttl.parse(tune)
    _start(app, _tunes[tune])


def _start(app: Session, notes: Sequence[int]) -> None:
    shell = app.shell
    if shell.speaker_pin is None or not shell.preferences["sound"]:
        return
    for task in app.tasks:
        if isinstance(task, Tune):
            break
    else:
        from snail.hardware import speaker  # most boards have none

        task = Tune(speaker.Speaker(shell.speaker_pin))
        app.tasks.append(task)
    task.start(notes)


class Tune(Task):
    """An app has one, so a new sound takes the place of the last."""

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._notes: Sequence[int] = ()
        self._next = 0
        self._note_ends = 0

    def start(self, notes: Sequence[int]) -> None:
        """`notes` has a pitch in hertz, 0 for a rest, and then its milliseconds, for each note."""
        self._notes, self._next = notes, 0

    def turn(self, now: int, ready: bool, asleep: bool) -> int | None:
        notes = self._notes
        if not self._next:
            self._note_ends = now  # the first note starts now, however long the app's hook took
        hertz = None
        # A note that a slow frame has outlasted is skipped, so the tune keeps its time.
        while self._note_ends <= now and self._next < len(notes):
            hertz = notes[self._next]
            self._note_ends += notes[self._next + 1]
            self._next += 2
        if asleep or self._note_ends <= now:
            self._speaker.sound(0)
            return None
        if hertz is not None:
            self._speaker.sound(hertz)
        return self._note_ends - now

    def close(self) -> None:
        self._speaker.sound(0)
