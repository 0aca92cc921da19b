"""What e-ink panels share: their wires, and refreshes that never keep the loop waiting."""

from __future__ import annotations

import time

import busio
from digitalio import DigitalInOut, Pull
from micropython import const

from snail.hardware import HardwareError
from snail.hardware.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from circuitpython_typing import ReadableBuffer
    from microcontroller import Pin

    from snail.hardware.panel import Spans
    from snail.hardware.wiring import Wiring

_CLEAN_EVERY = const(40)  # partial refreshes
_POWER_OFF_AFTER_MS = const(2000)
_POWER_OFF_TAKES_MS = const(300)
_STUCK_AFTER_MS = const(12_000)  # a full refresh takes up to 4 s, and much longer in the cold
_STUCK = "The e-ink panel stays BUSY. Check its cable, SNAIL_PIN_BUSY and SNAIL_PANEL"


class Eink(Panel):
    """A controller's class gives the values below, and the four methods that follow `__init__`."""

    lit = False
    busy_level: bool
    """The level of the BUSY pin while the controller works."""
    deep_sleep: tuple[int, bytes]
    set_up: Sequence[tuple[int, bytes]]
    """The commands that follow a reset, each with its data."""
    full_ms: int
    partial_ms: int
    """How long refreshes usually take. With no BUSY wire, half as long again is allowed."""

    def __init__(self, wiring: Wiring, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._hertz = wiring.spi_hertz()
        sck, mosi, cs, dc = [wiring.pin(role) for role in ("sck", "mosi", "cs", "dc")]
        reset, busy = wiring.optional_pin("reset"), wiring.optional_pin("busy")
        self.spi = busio.SPI(sck, mosi)
        self.cs, self.dc = _high_output(cs), _high_output(dc)
        self._reset = None if reset is None else _high_output(reset)
        self._busy = None if busy is None else DigitalInOut(busy)
        if self._busy:
            self._busy.switch_to_input(Pull.UP)  # or a loose wire would read as anything
        self._command = bytearray(1)
        self.bands: list[bytearray] = []
        self.bands_turned = False
        """Which way up `bands` was shown. `turned` itself can change during a refresh."""
        self.powered = False
        """Whether the high voltages that drive the glass are on."""
        self._partials = -1
        """Partial refreshes since the last full one, or -1 before the first."""
        self._working_ms = 0
        """How long what the controller is now doing usually takes, or 0 if it is idle."""
        self._since = 0
        """When it started or finished that work, or -1 until `ready` is next told the time."""

    def write(self, spans: Spans, as_shown: bool) -> None:
        """Copy parts of `bands` to the controller. `as_shown` makes them its old picture too."""
        raise NotImplementedError

    def refresh(self, spans: Spans, full: bool) -> None:
        """Start a refresh, and set `powered` to what it will be afterwards."""
        raise NotImplementedError

    def refreshed(self) -> None:
        """Called when the controller has finished its work."""

    def power_off(self) -> None:
        raise NotImplementedError

    def ready(self, now: int) -> bool:
        if self._working_ms:
            if self._since < 0:
                self._since = now
            if self._still_working(now - self._since):
                return False
            self._working_ms, self._since = 0, now
            self.refreshed()
        elif self.powered and now - self._since >= _POWER_OFF_AFTER_MS:
            self._start_power_off()
            return False
        return True

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        self.bands, self.bands_turned = bands, self.turned
        full = clean or self._partials < 0 or (self._partials >= _CLEAN_EVERY and not in_play)
        self._partials = 0 if full else self._partials + 1
        # With equal pictures, it does not matter what a full refresh makes of the old one.
        self.write(spans, as_shown=full)
        self.refresh(spans, full)
        self._working_ms, self._since = self.full_ms if full else self.partial_ms, -1

    def sleep(self, asleep: bool) -> None:
        if asleep:
            self.close()
            if self._reset:  # only a reset ends deep sleep
                self.send(*self.deep_sleep)
        elif self._reset:
            self.restart()
            # Not every controller keeps its RAM through deep sleep.
            self.write(dict.fromkeys(range(len(self.bands)), (0, self.width)), as_shown=True)

    def close(self) -> None:
        """High voltages that are left on fade the picture and, in time, harm the panel."""
        self._finish()
        if self.powered:
            self._start_power_off()
            self._finish()

    def take_bus(self) -> None:
        self.spi.try_lock()
        self.spi.configure(baudrate=self._hertz)

    def reset(self) -> None:
        """Waveshare's boards switch their own power off if RESET stays low, so it is brief."""
        if self._reset:
            time.sleep(0.05)
            self._reset.value = False
            time.sleep(0.002)
            self._reset.value = True
            time.sleep(0.05)

    def restart(self) -> None:
        self.reset()
        self.wait(5)
        for command, data in self.set_up:
            self.send(command, data)
            if not data:  # a software reset, which takes a moment to raise BUSY
                time.sleep(0.01)
                self.wait(5)

    def wait(self, usual_ms: int) -> None:
        """Block until the controller is idle."""
        waited_ms = 0
        self._working_ms = usual_ms
        while self._still_working(waited_ms):
            time.sleep(0.005)
            waited_ms += 5
        self._working_ms = 0

    def send(self, command: int, data: ReadableBuffer = b"") -> None:
        self._command[0] = command
        self.dc.value = False
        self.cs.value = False
        self.spi.write(self._command)
        self.dc.value = True
        self.spi.write(data)
        self.cs.value = True

    def _still_working(self, waited_ms: int) -> bool:
        if not self._busy:
            return waited_ms < self._working_ms * 3 // 2
        if self._busy.value != self.busy_level:
            return False
        if waited_ms > _STUCK_AFTER_MS:
            self._working_ms, self.powered = 0, False  # so that `close` does not wait as well
            raise HardwareError(_STUCK)
        return True

    def _start_power_off(self) -> None:
        self.power_off()
        self.powered, self._working_ms, self._since = False, _POWER_OFF_TAKES_MS, -1

    def _finish(self) -> None:
        if self._working_ms:
            self.wait(self._working_ms)
            self.refreshed()


def _high_output(pin: Pin) -> DigitalInOut:
    output = DigitalInOut(pin)
    output.switch_to_output(True)
    return output
