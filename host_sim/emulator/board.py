"""A whole emulated handheld: the chip with its flash, console, panel and buttons."""

from collections.abc import Callable, Collection
from pathlib import Path

from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import storage, uf2
from host_sim.emulator.chip import Chip
from host_sim.emulator.radio import Radio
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
        bridge: Collection[int] = (),
    ) -> None:
        """`has_4_mb` fits a flash chip of twice a Pico's size."""
        program = uf2.read(firmware)
        self.chip = chip = Chip(program.image)
        self.flash = drive.flash
        self.rig = Rig(handheld(drive.panel), lambda: chip.now, drive.settings)
        self.wires = Wires(chip, self.rig)
        self.serial = Serial(chip, on_line)
        # Starting the radio takes most of a boot, so it is there only for a drive that sets Wi-Fi.
        has_wifi = b"CIRCUITPY_WIFI_SSID" in _uncommented(drive.files.get("settings.toml", b""))
        self.radio = Radio(chip, bridge) if program.has_radio and has_wifi else None
        storage.attach(chip, program, drive.flash, has_4_mb)

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        self.wires.sense()
        self.chip.run(ms, until)

    def power_cycle(self) -> None:
        self.rig.power_cycle()
        self.flash.chip.power_on()
        self.chip.power_on()


def _uncommented(toml: bytes) -> bytes:
    return b"".join(line.partition(b"#")[0] for line in toml.splitlines())
