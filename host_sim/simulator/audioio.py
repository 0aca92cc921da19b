"""As much of CircuitPython's `audioio` and `audiocore` as makes a tone on a SAMD51's DAC."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from host_sim.simulator.chip import Peripheral
from host_sim.simulator.pins import Pin, PinState

DAC_PINS = (2, 5)  # PA02, which has no timer, and PA05
_MOST_SAMPLES_A_SECOND = 1_000_000
_RAMP_MS_PER_LEVEL = 0.05 / 49


@dataclass
class RawSample:
    buffer: Sequence[int]
    _: KW_ONLY
    sample_rate: int = 8000


class AudioOut(Peripheral):
    """A sample that loops is heard as a tone. One that is played once is not heard."""

    def __init__(self, left_channel: Pin, *, quiescent_value: int = 0x8000) -> None:
        super().__init__(left_channel=left_channel)
        if left_channel.id not in DAC_PINS:
            raise ValueError("Invalid left_channel pin")
        self._pin, self._ramp_ms = left_channel, quiescent_value * _RAMP_MS_PER_LEVEL
        self.stop()
        self._ramp()

    def play(self, sample: RawSample, *, loop: bool = False) -> None:
        self.stop()
        if sample.sample_rate > _MOST_SAMPLES_A_SECOND:
            raise ValueError(f"sample_rate must be <= {_MOST_SAMPLES_A_SECOND}")
        levels = list(sample.buffer)
        high = [2 * level > min(levels) + max(levels) for level in levels]
        waves = sum(high[at] and not high[at - 1] for at in range(len(high)))
        if loop:
            hz = round(sample.sample_rate * waves / len(high))
            self._chip.pins.set(self._pin, PinState("analog", None, hz, sum(high) / len(high)))
            self.playing = True

    def stop(self) -> None:
        self._check()
        self.playing = False
        self._chip.pins.set(self._pin, PinState("analog"))

    def deinit(self) -> None:
        super().deinit()
        self._ramp()

    def _ramp(self) -> None:
        """The DAC creeps to and from its resting level, so that the speaker does not click."""
        if self._ramp_ms:
            self._chip.sleep(self._ramp_ms)
