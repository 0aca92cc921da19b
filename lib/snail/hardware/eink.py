"""What e-ink panels share: their bus, and refreshes that never keep the loop waiting."""

from __future__ import annotations

import time

import busio
from digitalio import DigitalInOut
from micropython import const

from snail.hardware import HardwareError
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from circuitpython_typing import ReadableBuffer

    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

_CLEAN_EVERY = const(40)  # differential refreshes
_POWER_OFF_AFTER = const(2000)
_STUCK_AFTER = const(6000)  # a full refresh takes 2 s, and longer in the cold
_STUCK = "The e-ink panel stays BUSY. Check its cable, SNAIL_PIN_BUSY and SNAIL_PANEL"


class Eink(Panel):
    """A controller's class gives the values below, and `write`, `refresh` and `power_off`."""

    lit = False
    NEW: int
    PREVIOUS: int
    """The commands that write the two RAMs."""
    BUSY: bool
    """The level of the BUSY pin while the controller works."""
    DEEP_SLEEP: tuple[int, bytes]
    set_up: list[tuple[int, bytes]]
    """The commands that follow a reset."""

    def __init__(self, wiring: Wiring, width: int, height: int) -> None:
        self.width, self.height = width, height
        pin = wiring.pin
        self._spi = busio.SPI(pin("sck"), pin("mosi"))
        self._spi.try_lock()
        self._spi.configure(baudrate=12_000_000)
        self._busy = DigitalInOut(pin("busy"))
        outputs = [DigitalInOut(pin(role)) for role in ("cs", "dc", "reset")]
        for output in outputs:
            output.switch_to_output(True)
        self._cs, self._dc, self._reset = outputs
        self._byte = bytearray(1)
        self.bands: list[bytearray] = []
        self.shown_turned = False
        """Which way up `bands` was shown; `turned` can change in mid-refresh."""
        self._owed: Spans = {}
        """What the RAMs need again once the refresh has ended."""
        self.ghosts = -1
        """Differential refreshes since the last full one; -1 if the next must be full."""
        self._working = self.powered = False
        self._since = 0

    def write(self, spans: Spans, rams: tuple[int, ...]) -> None:
        raise NotImplementedError

    def refresh(self, full: bool) -> None:
        """Start a refresh, and set `powered` if it leaves the driver on."""
        raise NotImplementedError

    def power_off(self) -> None:
        raise NotImplementedError

    def ready(self, now: int) -> bool:
        if self._working:
            if self._busy.value == self.BUSY:
                if self._since < 0:
                    self._since = now
                if now - self._since > _STUCK_AFTER:
                    self._working = self.powered = False  # so that `close` does not wait too
                    raise HardwareError(_STUCK)
                return False
            self._working = False
            self._since = now
            if self._owed:
                # Some panels swap their RAMs at a differential refresh, so both are written.
                self.write(self._owed, (self.PREVIOUS, self.NEW))
                self._owed = {}
        elif self.powered and now - self._since > _POWER_OFF_AFTER:
            self.power_off()
            self.powered, self._working, self._since = False, True, -1
            return False
        return True

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        self.bands, self.shown_turned, self._owed = bands, self.turned, spans
        full = clean or self.ghosts < 0 or self.ghosts >= _CLEAN_EVERY and not in_play
        self.ghosts = 0 if full else self.ghosts + 1
        # With equal RAMs, it does not matter what a full waveform makes of the previous frame.
        self.write(spans, (self.PREVIOUS, self.NEW) if full else (self.NEW,))
        self.refresh(full)
        self._working, self._since = True, -1  # until `ready` next tells the time

    def sleep(self, asleep: bool) -> None:
        if asleep:
            self.close()
            self.send(*self.DEEP_SLEEP)
        else:
            self.restart()
            # Not every controller keeps its RAM through deep sleep.
            whole = dict.fromkeys(range(len(self.bands)), (0, self.width))
            self.write(whole, (self.PREVIOUS, self.NEW))

    def close(self) -> None:
        """A driver left on fades the picture and, in time, harms the panel."""
        if self._working:
            self.wait()
        if self.powered:
            self.powered = False
            self.power_off()
            self.wait()

    def reset(self) -> None:
        for level in False, True:
            self._reset.value = level
            time.sleep(0.01)

    def restart(self) -> None:
        """Only a reset ends deep sleep, and it undoes the set-up."""
        self.reset()
        for command, data in self.set_up:
            self.wait()
            self.send(command, data)

    def wait(self) -> None:
        """Wait out a reset, a change of power, or a refresh that a reload interrupted."""
        for _ in range(_STUCK_AFTER // 2):
            if self._busy.value != self.BUSY:
                return
            time.sleep(0.002)
        raise HardwareError(_STUCK)

    def send(self, command: int, data: ReadableBuffer = b"") -> None:
        self._byte[0] = command
        self._dc.value = False
        self._cs.value = False
        self._spi.write(self._byte)
        self._dc.value = True
        self._spi.write(data)
        self._cs.value = True
