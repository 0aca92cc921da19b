"""One run of an app: on which screen, from which seed and save, with which presses."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from host_sim.devices.catalog import BUTTONS, HANDHELDS, handheld
from host_sim.lint.dialogs import Answerer
from host_sim.lint.steps import Step as Step

SAMPLE = {"sample.txt": (b"The snail went up the wall, and took its time. " * 9 + b"\n\n") * 40}
"""Something to read, for an app that lists the drive's files."""

# Bytes free in an empty app on the emulated RP2040, rounded down. Screens of other sizes are
# taken to leave what the 2.9" panel does.
_FREE_HEAP = {
    (128, 64): 112_000,
    (296, 128): 101_000,
    (250, 122): 101_000,
    (200, 200): 101_000,
    (300, 400): 91_000,
}

_LONGEST_WAIT = 60_000  # short of the time after which a handheld sleeps, and swallows a press


@dataclass(frozen=True)
class Look:
    """A panel at one text size."""

    panel: str
    width: int
    height: int
    lit: bool
    full_ms: int
    partial_ms: int
    large: bool

    @property
    def free_heap(self) -> int:
        """What a board with this screen has left for an app, its modules and its picture."""
        return _FREE_HEAP.get((self.width, self.height), _FREE_HEAP[296, 128])

    def __str__(self) -> str:
        return self.panel + (" with large text" if self.large else "")


def looks(panels: Iterable[str] | None) -> list[Look]:
    """Both text sizes of each panel. Of panels with one size and polarity, the first stands."""
    found: dict[object, Look] = {}
    for large in False, True:
        for name in panels or HANDHELDS:
            panel = handheld(name).controller(lambda: 0)
            glass = getattr(panel, "glass", None)
            full, partial = (glass.full_ms, glass.partial_ms) if glass else (0, 0)
            look = Look(name.lower(), *panel.size, panel.lit, full, partial, large)
            found.setdefault((panel.size, panel.lit, large), look)
    return list(found.values())


@dataclass(frozen=True)
class Scenario:
    look: Look
    seed: int
    steps: tuple[Step, ...] | None = None
    """None for the seed's own endless play."""
    blob: str = ""
    sample: bool = False
    """Whether `SAMPLE` is on the drive."""
    leaves: bool = True
    """Whether the seed's own play presses BACK and cuts the power."""
    entries: tuple[tuple[str, str], ...] = ()
    """What the app has remembered: each entry's name among the saves, and its JSON."""
    offline: bool = False
    """Whether every request fails."""

    def saves(self, app: str) -> dict[str, str]:
        """As `Simulator` takes them."""
        saves = {"/settings": "large=1"} if self.look.large else {}
        return saves | ({app: self.blob} if self.blob else {}) | dict(self.entries)

    def play(self, front: Callable[[], Any]) -> Iterable[Step]:
        """`front` gives the session that is in front at present."""
        return self._own_play(front) if self.steps is None else self.steps

    def _own_play(self, front: Callable[[], Any]) -> Iterator[Step]:
        answerer = Answerer(self.seed, self.leaves, front)
        yield from answerer.steps()
        for step in _random_play(self.seed, self.leaves, lambda: front().period):
            yield step
            yield from answerer.steps()


def _random_play(seed: int, leaves: bool, period: Callable[[], int]) -> Iterator[Step]:
    """Play in moods that each favour some buttons, since even odds never get far in a game."""
    chance = random.Random(seed)
    while True:
        odds = [chance.choice((0.1, 1, 1, 4)) for _ in range(4)] + [chance.choice((1, 2, 6))]
        odds += [chance.choice((0, 0.05, 0.4)) * leaves, 0.02 * leaves]
        holds, waits = chance.choice((0.02, 0.1, 0.3)), chance.choice((0.05, 0.2, 0.6))
        for action in chance.choices((*BUTTONS, "reboot"), odds, k=chance.randint(20, 100)):
            if action != "reboot" and chance.random() < holds:
                # These end half way between two repeats, so a few ms either way change nothing.
                yield Step(action, chance.choice((150, 440, 1140)))
            else:
                yield Step(action)
            if chance.random() < (waits if period() else waits / 4):
                beats = chance.choice((1, 1, 2, 3, 5, 8, 20, 60))
                yield Step("wait", min(_LONGEST_WAIT, beats * (period() or 500)))


def damaged(blobs: list[str], seed: int) -> list[str]:
    """Copies of these saves that were cut short or garbled."""
    chance = random.Random(seed)
    last = blobs[-1]
    copies = [last[:cut] for cut in range(1, len(last), len(last) // 12 + 1)]
    copies += [last[:-1], last + last, " ", "\n", "x", "-1", "0", "\u00e9", "{", "[]", "null"]
    for junk in ("x", " ", "-", "0", "9", "999999", ",", "\n", "\u00e9", "") * 4:
        blob = chance.choice(blobs)
        at = chance.randrange(len(blob) + 1)
        copies.append(blob[:at] + junk + blob[at + chance.choice((0, 1, 1)) :])
    return [copy for copy in dict.fromkeys(copies) if copy and len(copy.encode()) <= 1024]
