"""Finds the plugged-in board, and reads what it says about itself."""

import re
from dataclasses import dataclass
from pathlib import Path

import psutil

from host_sim.devices.catalog import PROFILED
from host_sim.drive import settings
from host_sim.errors import UserError
from host_sim.usb.drive import Drive
from snail.hardware.settings import MISNAMED

OLDEST = 9
"""The first CircuitPython with `fourwire`, and with today's .mpy format."""

# Wi-Fi's firmware leaves these boards a small drive. Any other is known by its drive's size.
DRIVE_SIZES = {"raspberry_pi_pico_w": 508 * 1024, "pimoroni_badger2040w": 508 * 1024}

# What Linux, macOS and Windows call FAT. Other mounts are not opened: a network one may hang.
_FAT = ("vfat", "msdos", "lifs", "exfat", "fat", "fat12", "fat16", "fat32")
_BANNER = re.compile(
    r"Adafruit CircuitPython ((\d{1,4})\.\S*) on [^;\n]*; (.*?)(?: with .*)?\r?$", re.M
)
_BOARD_ID = re.compile(r"^Board ID:\s*(\S+)", re.M)
_UID = re.compile(r"^UID:\s*(\S+)", re.M)


@dataclass(frozen=True)
class Board:
    drive: Drive
    name: str
    board_id: str
    version: str
    uid: str = ""
    """The chip's own number, which is also its USB serial number."""

    def __str__(self) -> str:
        return f"{self.name} (CircuitPython {self.version}) at {self.drive.path}"

    @property
    def major_version(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def drive_size(self) -> int:
        return DRIVE_SIZES.get(self.board_id) or self.drive.size()

    @property
    def is_pico(self) -> bool:
        """Whether it has the pins of the default wiring."""
        return "_pi_pico" in self.board_id

    @property
    def own_panel(self) -> str | None:
        """The name of its profile, if the firmware knows this board with no settings."""
        return next((name for name, it in PROFILED.items() if it.board_id == self.board_id), None)

    @property
    def panel(self) -> str:
        """The panel that the firmware will drive, if its settings are sound."""
        return self.panel_with(self.drive.read("settings.toml") or b"")

    def panel_with(self, toml: bytes) -> str:
        """The simulator's name for the panel that these settings choose on this board."""
        keys = settings.read(toml)
        for name in MISNAMED:  # the firmware reads these if settings.toml sets nothing
            keys = keys or settings.read(self.drive.read(name) or b"")
        named = keys.get("SNAIL_PANEL", "").lower()
        if named in ("", "builtin"):
            return self.own_panel or named or "oled"
        return (self.own_panel or "badger") if named == "uc8151" else named

    def takes(self, panel: str) -> bool:
        """Whether a panel can be driven here with no more settings than its name."""
        if self.own_panel == "thinkink":  # it has a socket for any e-ink panel
            return panel == self.own_panel or panel.startswith("eink")
        if self.own_panel:
            return panel == self.own_panel
        return panel not in PROFILED and not (panel == "builtin" and self.is_pico)


def find(path: Path | None = None) -> Board:
    """The board whose drive is `path`, or else the only one that is plugged in."""
    path = path or _only_drive()
    if not path.is_dir():
        raise UserError(f"There is no folder {path}. Plug the board in, and name its drive.")
    return identify(Drive(path))


def identify(drive: Drive) -> Board:
    text = (drive.read("boot_out.txt") or b"").decode(errors="replace")
    banner, board_id, uid = (pattern.search(text) for pattern in (_BANNER, _BOARD_ID, _UID))
    if not banner:
        if drive.read("INFO_UF2.TXT") is not None:
            raise _in_bootloader(drive.path)
        raise UserError(
            f"{drive.path} is not a CircuitPython board: it has no boot_out.txt that says so. "
            "If it is one, unplug it and plug it in again. "
            "To fill an ordinary folder, use `snail build`."
        )
    version, major, name = banner.groups()
    if int(major) < OLDEST:
        raise UserError(
            f"{drive.path} has CircuitPython {version}, and Snailbox needs {OLDEST} or later. "
            "Get version 10 from circuitpython.org/downloads."
        )
    return Board(drive, name, board_id[1] if board_id else "", version, uid[1] if uid else "")


def _mounts() -> set[Path]:
    return {
        Path(mount.mountpoint)
        for mount in psutil.disk_partitions(all=True)
        if mount.fstype.lower() in _FAT
        or Path(mount.mountpoint).name.startswith(("CIRCUITPY", "CPSAVES"))
    }


def second_drive() -> Drive | None:
    """The CPSAVES drive on which a board such as the Fruit Jam keeps /saves, if one is mounted."""
    found = [path for path in _mounts() if _holds(path, "a/save.bin")]
    if len(found) > 1:
        raise UserError(f"{len(found)} CPSAVES drives are mounted. Unplug all boards but one.")
    return Drive(found[0]) if found else None


def plugged_in() -> list[Path]:
    """The drives of boards. A label can be changed, and Windows does not show it in the path."""
    return sorted(
        path
        for path in _mounts()
        if _holds(path, "boot_out.txt") or path.name.startswith("CIRCUITPY")
    )


def _only_drive() -> Path:
    mounts, boards = _mounts(), plugged_in()
    if len(boards) > 1:
        choices = "".join(f"\n  --drive {_described(path)}" for path in boards)
        raise UserError(f"{len(boards)} boards are plugged in. Choose one:{choices}")
    if boards:
        return boards[0]
    for path in sorted(mounts):
        if _holds(path, "INFO_UF2.TXT"):
            raise _in_bootloader(path)
    raise UserError(
        "No CIRCUITPY drive was found. Plug the board in with a cable that carries data, and "
        "mount its drive, or name it with --drive."
    )


def _holds(path: Path, name: str) -> bool:
    try:
        return (path / name).is_file()
    except OSError:  # such as the EFI partition, which only root may read
        return False


def _described(path: Path) -> str:
    typed = f'"{path}"' if " " in str(path) else str(path)
    try:
        return f"{typed}    {identify(Drive(path)).name}"
    except (UserError, OSError):
        return typed


def _in_bootloader(path: Path) -> UserError:
    return UserError(
        f"{path} is a board's bootloader. Copy CircuitPython's UF2 onto it, from "
        "circuitpython.org/downloads, and wait for CIRCUITPY to appear."
    )
