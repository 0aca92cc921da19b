"""A stand-in for `random` that gives the same numbers on every Python. This is board code."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PortableRandom:
    """Park and Miller's generator."""

    def __init__(self, seed: int) -> None:
        self.seed(seed)

    def seed(self, seed: int) -> None:
        self._state = (seed + 1) * 0x2545F491 % 0x7FFFFFFE + 1

    def getrandbits(self, bits: int) -> int:
        return self.randrange(1 << bits)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            start, stop = 0, start
        count = (stop - start + step - (1 if step > 0 else -1)) // step
        if count < 1:
            raise ValueError("empty range")
        self._state = self._state * 48271 % 0x7FFFFFFF
        return start + step * (self._state * count >> 31)

    def randint(self, low: int, high: int) -> int:
        return self.randrange(low, high + 1)

    def choice(self, items: Any) -> Any:
        return items[self.randrange(len(items))]

    def random(self) -> float:
        return self.randrange(1 << 16) / (1 << 16)  # exact in a board's short floats too

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()
