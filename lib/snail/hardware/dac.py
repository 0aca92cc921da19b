"""A tone on a SAMD51's speaker pin, which has a DAC but no timer for PWM."""

from __future__ import annotations

from array import array

try:
    from audiocore import RawSample
    from audioio import AudioOut
except ImportError:
    raise RuntimeError("this build of CircuitPython has no audioio")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_SQUARE_WAVE = [0x8000] * 8 + [0] * 8


class DacTone:
    """It is used like a `PWMOut`: by its `frequency`, and by `deinit`."""

    def __init__(self, pin: Pin, hertz: int) -> None:
        # From the usual resting level, the DAC would block for 33 ms at each end of each note.
        self._output = AudioOut(pin, quiescent_value=0)
        self._wave = RawSample(array("H", _SQUARE_WAVE))
        self.frequency = hertz

    @property
    def frequency(self) -> int:
        return self._hertz

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        self._hertz = hertz
        self._wave.sample_rate = hertz * len(_SQUARE_WAVE)
        self._output.play(self._wave, loop=True)

    def deinit(self) -> None:
        self._output.deinit()
