"""Everything outside the chip: the buttons, the panel and their wires."""

from collections.abc import Mapping

from host_sim.devices.catalog import BUTTONS, Handheld
from host_sim.devices.controller import Clock


class Rig:
    """The Blinka simulator and the emulated RP2040 both plug into one of these."""

    def __init__(self, handheld: Handheld, clock: Clock, settings: Mapping[str, str]) -> None:
        """Wire `handheld` up, moving each wire that a SNAIL_PIN_ key in `settings` moves."""
        self.handheld = handheld
        self.panel = handheld.controller(clock)
        self.wires = {
            role: handheld.pins.get(settings.get(f"SNAIL_PIN_{role.upper()}", "").upper(), gpio)
            for role, gpio in handheld.wires.items()
        }
        self.pressed: set[str] = set()
        self._driven: dict[int, bool] = {}

    def drive(self, gpio: int, level: bool) -> None:
        """The chip sets an output."""
        self._driven[gpio] = level
        if gpio == self.wires.get("reset") and not level:
            self.panel.reset()

    def sense(self, gpio: int) -> bool | None:
        """The level that the rig puts on a pin, or None if it leaves the pin floating."""
        if gpio == self.wires.get("busy"):
            return self.panel.busy_level
        if any(self.wires.get(button) == gpio for button in BUTTONS if button in self.pressed):
            return False
        return None

    def spi_write(self, data: bytes) -> None:
        if not self._driven.get(self.wires["cs"], True):
            self.panel.write(data, self._driven.get(self.wires["dc"], False))

    def power_cycle(self) -> None:
        self._driven.clear()
        self.panel.power_cycle()
