"""Blinka's displayio and helper modules, moved onto the pins and clock of the simulated chip."""

import functools
import importlib
import os
from types import ModuleType, SimpleNamespace
from typing import Any

from host_sim.simulator import digitalio, pwmio
from host_sim.simulator.chip import running
from host_sim.simulator.pins import Pin

MODULES = {"displayio", "fourwire", "busdisplay", "i2cdisplaybus", "bitmaptools", "terminalio"}
MODULES |= {"vectorio", "micropython", "adafruit_bus_device"}


def _display_pin(pin: Pin) -> digitalio.DigitalInOut:
    """A control line of a display's bus, which is held until the display is released."""
    line = digitalio.DigitalInOut(pin)
    running.machine.release_display.append(line.deinit)
    return line


class _Backlight:
    """The PWM of a display's backlight. Blinka sets a duty cycle that is not a whole number."""

    def __init__(self, pin: Pin, **options: Any) -> None:
        self._pwm = pwmio.PWMOut(pin, **options)
        running.machine.release_display.append(self._pwm.deinit)

    @property
    def duty_cycle(self) -> float:
        return self._pwm.duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty: float) -> None:
        self._pwm.duty_cycle = round(duty)


@functools.cache
def _prepare() -> Any:
    """Change Blinka's modules once, for every chip, and return its displayio."""
    os.environ["BLINKA_OS_AGNOSTIC"] = "1"  # or it looks for real pins on this PC
    displayio = importlib.import_module("displayio")
    displayio._stop_background()
    time = SimpleNamespace(
        sleep=lambda seconds: running.machine.sleep(seconds * 1000),
        monotonic=lambda: running.machine.now / 1000,
    )
    for name in "fourwire", "busdisplay", "i2cdisplaybus", "displayio._displaycore":
        vars(importlib.import_module(name)).update(time=time)
    lines = SimpleNamespace(DigitalInOut=_display_pin)
    for name in "fourwire", "i2cdisplaybus":
        vars(importlib.import_module(name)).update(digitalio=lines)
    vars(importlib.import_module("pwmio")).update(PWMOut=_Backlight)
    return displayio


def module(name: str) -> ModuleType:
    _prepare()
    return importlib.import_module(name)


def release_displays() -> None:
    """As in CircuitPython, this frees a display's control lines and leaves a program's bus open."""
    displayio = _prepare()
    displayio.display_buses.clear()
    displayio.release_displays()
    while running.machine.release_display:
        running.machine.release_display.pop()()


def power_on() -> None:
    """Blinka's displays and console outlive a simulated board; the next must not find them."""
    displayio = _prepare()
    displayio.displays.clear()
    displayio.display_buses.clear()
    displayio._group.circuitpython_splash.__init__(scale=2)
