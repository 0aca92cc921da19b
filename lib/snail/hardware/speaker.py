"""A speaker or a passive buzzer on a PWM pin, or on a DAC."""

from __future__ import annotations

import sys

import board
import digitalio
import pwmio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

    from snail.hardware.dac import DacTone


class Speaker:
    """It holds its pins only while it sounds, so that nothing is left on when an app closes."""

    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._tone: pwmio.PWMOut | DacTone | None = None
        self._amplifier: digitalio.DigitalInOut | None = None

    def sound(self, hertz: int) -> None:
        """Start a square wave, or stop with 0."""
        if not hertz:
            for output in self._tone, self._amplifier:
                if output:
                    output.deinit()
            self._tone = self._amplifier = None
        elif self._tone:
            self._tone.frequency = hertz
        else:
            try:
                self._start(hertz)
            except (
                ValueError,
                RuntimeError,
            ) as error:  # an app's own output has the pin or its timer
                self.sound(0)
                print("The speaker cannot sound:", error)

    def _start(self, hertz: int) -> None:
        enable = getattr(board, "SPEAKER_ENABLE", None)
        is_own = self._pin == getattr(board, "SPEAKER", None)
        if enable is not None and is_own:
            self._amplifier = digitalio.DigitalInOut(enable)
            self._amplifier.switch_to_output(True)
        if is_own and "SAMD" in sys.platform:
            from snail.hardware.dac import DacTone  # other chips lack what it imports

            self._tone = DacTone(self._pin, hertz)
        else:
            self._tone = pwmio.PWMOut(
                self._pin, duty_cycle=0x8000, frequency=hertz, variable_frequency=True
            )
