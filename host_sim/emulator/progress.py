"""Shows on stderr that the emulator is working."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console


class Progress:
    """Call it with the chip's time. A terminal gets a line that is rewritten; a log, a few."""

    def __init__(self) -> None:
        self._doing = "Emulating"
        self._console = Console(stderr=True, highlight=False)
        self._status = self._console.status(self._doing)
        self._every = 0.2 if self._console.is_terminal else 10
        self._began = self._told = time.monotonic()

    def __call__(self, chip_ms: float) -> None:
        now = time.monotonic()
        if now - self._told < self._every:
            return
        self._told = now
        news = f"{self._doing}: {chip_ms / 1000:.2f} s on the chip, {now - self._began:.0f} s here"
        if self._console.is_terminal:
            self._status.update(news)
        else:
            print(news, file=sys.stderr, flush=True)

    def turn_to(self, work: str) -> None:
        self._doing = work

    def write(self, text: str) -> None:
        """Print above the line."""
        self._console.out(text, end="")

    @contextmanager
    def shown(self) -> Iterator["Progress"]:
        with self._status:
            yield self
