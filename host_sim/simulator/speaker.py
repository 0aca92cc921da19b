"""A speaker, which notes each tone that PWM makes on its pin."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Sound(NamedTuple):
    start_ms: int
    hz: int
    ms: int


class Speaker:
    def __init__(
        self, pins: Mapping[str, int], settings: Mapping[str, str], clock: Callable[[], float]
    ) -> None:
        """It is on the pin that the settings name, or else is the board's own, if it has one."""
        own = pins.get("SPEAKER", pins.get("AUDIO"))
        self.signal = pins.get(settings.get("SNAIL_PIN_SPEAKER", "").upper(), own)
        self.enable = pins.get("SPEAKER_ENABLE") if self.signal == own else None
        """A MacroPad's amplifier is off unless this pin is high."""
        self.pins = {self.signal, self.enable}
        self.hz = 0
        """The tone that is sounding; 0 for silence."""
        self.finished: list[Sound] = []
        self._clock = clock
        self._began = 0.0

    @property
    def sounds(self) -> list[Sound]:
        """Every tone so far. One that still sounds has the length that it has reached."""
        return self.finished + self._current()

    def play(self, hz: int) -> None:
        if hz != self.hz:
            self.finished += self._current()
            self.hz, self._began = hz, self._clock()

    def _current(self) -> list[Sound]:
        # A program that sets the duty cycle and then the frequency has not played two tones.
        ms = round(self._clock() - self._began)
        return [Sound(round(self._began), self.hz, ms)] if self.hz and ms else []
