"""CircuitPython's `microcontroller.watchdog`, counting virtual time."""

import math
from collections.abc import Callable
from enum import Enum


class WatchDogMode(Enum):
    RAISE = 1
    RESET = 2


class WatchDogTimeout(Exception):
    pass


class WatchDog:
    def __init__(self, clock: Callable[[], float], can_raise: bool) -> None:
        """The RP2040's watchdog cannot raise; those of the ESP32 and nRF chips can."""
        self._clock = clock
        self._can_raise = can_raise
        self._mode: WatchDogMode | None = None
        self.timeout = 0.0
        self.deadline = math.inf
        self.feeds = 0
        self.raised = False
        """Whether it has raised since it was last fed."""

    @property
    def mode(self) -> WatchDogMode | None:
        return self._mode

    @mode.setter
    def mode(self, mode: WatchDogMode | None) -> None:
        if mode is WatchDogMode.RAISE and not self._can_raise:
            raise NotImplementedError
        self._mode = mode
        self.feed()

    def feed(self) -> None:
        self.feeds += 1
        self.raised = False
        self.deadline = self._clock() + self.timeout * 1000 if self._mode else math.inf

    def should_raise(self) -> bool:
        """Time is up: raise, or reset? An exception that was swallowed is followed by a reset."""
        if self._mode is not WatchDogMode.RAISE or self.raised:
            return False
        self.raised = True
        self.deadline = self._clock() + self.timeout * 1000
        return True
