"""A whole emulated handheld: the chip with its flash, console, panel and buttons."""

from collections.abc import Callable
from pathlib import Path

from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import storage, uf2
from host_sim.emulator.chip import Chip
from host_sim.emulator.serial import Serial
from host_sim.emulator.wires import Wires


class Board:
    """It knows nothing of the program on its drive."""

    def __init__(
        self,
        firmware: Path,
        drive: LoadedDrive,
        on_line: Callable[[str], None],
        has_4_mb: bool = False,
    ) -> None:
        """`has_4_mb` fits a flash chip of twice a Pico's size."""
        program = uf2.read(firmware)
        self.chip = chip = Chip(program.image)
        self.flash = drive.flash
        self.rig = Rig(handheld(drive.panel), lambda: chip.now, drive.settings)
        self.wires = Wires(chip, self.rig)
        self.serial = Serial(chip, on_line)
        storage.attach(chip, program, drive.flash, has_4_mb)

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        self.wires.sense()
        self.chip.run(ms, until)

    def power_cycle(self) -> None:
        self.rig.power_cycle()
        self.flash.chip.power_on()
        self.chip.power_on()
