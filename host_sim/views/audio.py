"""Plays the simulated speaker on the PC's own."""

from array import array

import pygame

from host_sim.simulator.speaker import Speaker

_RATE = 44_100
_LOUDNESS = 2500  # of 32,767: a square wave is harsh
_AUDIBLE = range(20, 20_000)


def square_wave(hz: int) -> bytes:
    """About a tenth of a second of 16-bit samples, in whole cycles so that it loops cleanly."""
    cycles = max(1, hz // 10)
    length = round(cycles * _RATE / hz)
    halves = (2 * cycles * n // length for n in range(length))
    return array("h", (-_LOUDNESS if half % 2 else _LOUDNESS for half in halves)).tobytes()


class Audio:
    """The PC's sound device is opened at the first tone. Without one, there is silence."""

    def __init__(self) -> None:
        self._heard: tuple[Speaker, int, int] | None = None
        self._has_no_device = False

    def follow(self, speaker: Speaker) -> None:
        """Call this often. It starts and stops tones as the speaker has since the last call."""
        before, self._heard = self._heard, (speaker, len(speaker.finished), speaker.hz)
        if before == self._heard:
            return
        self.stop()
        if speaker.hz:
            self._play(speaker.hz, 0)
        elif before and before[0] is speaker and speaker.finished[before[1] + bool(before[2]) :]:
            click = speaker.finished[-1]  # it began and ended between two calls
            self._play(click.hz, click.ms)

    def stop(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def _play(self, hz: int, ms: int) -> None:
        """With `ms` 0, play until stopped."""
        if hz not in _AUDIBLE or self._has_no_device:
            return
        try:
            if not pygame.mixer.get_init():
                pygame.mixer.init(_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._has_no_device = True
            return
        pygame.mixer.Sound(buffer=square_wave(hz)).play(loops=-1, maxtime=ms)
