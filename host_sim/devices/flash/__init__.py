"""The board's flash, in memory: `nvm` and a FAT drive on one NOR chip, shared with a PC."""

from __future__ import annotations

import errno
import functools
import io
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import IO, Any, cast

from host_sim.devices.flash.chip import SECTOR, Chip, PowerCut
from host_sim.devices.flash.disk import Disk, error
from host_sim.devices.flash.ports import RP2040, Port
from host_sim.devices.flash.table import blank_volume
from host_sim.devices.flash.volume import Volume

__all__ = ["PICO_W_MEGABYTES", "Flash", "Mount", "PowerCut"]

PICO_W_MEGABYTES = 508 / 1024

_MODE = re.compile(r"[+bt]*[rwxa][+bt]*")


class Mount:
    """What `storage.getmount("/")` returns."""

    label = "CIRCUITPY"

    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    @property
    def readonly(self) -> bool:
        return not self._flash.code_may_write


class Flash:
    """A new one is as `power_on` leaves it.

    `chip` counts erases and cuts the power. On it, `nvm` starts at 0 and the drive at
    `drive_start`, whose first sector holds the boot record and the FAT.
    """

    def __init__(
        self,
        files: Mapping[str, bytes] = MappingProxyType({}),
        nvm: bytes | None = None,
        nvm_size: int | None = None,
        megabytes: float = 1,
        port: Port = RP2040,
    ) -> None:
        """`nvm_size` is the port's own unless it is given."""
        contents = tuple((path, bytes(data)) for path, data in files.items())
        self._assemble(_volume_with(contents, megabytes), nvm, nvm_size, port)

    @classmethod
    def from_image(
        cls,
        image: bytes,
        nvm: bytes | None = None,
        nvm_size: int | None = None,
        port: Port = RP2040,
    ) -> Flash:
        """Raises ValueError unless `image` is a FAT12 volume."""
        flash = cls.__new__(cls)
        flash._assemble(image, nvm, nvm_size, port)
        return flash

    def _assemble(self, image: bytes, nvm: bytes | None, nvm_size: int | None, port: Port) -> None:
        nvm_size = port.nvm_size if nvm_size is None else nvm_size
        self.port = port
        self.drive_start = nvm_size + -nvm_size % SECTOR
        before = (nvm or b"")[:nvm_size].ljust(self.drive_start, port.nvm.BLANK)
        self.chip = Chip(b"".join((before, image, b"\xff" * (-len(image) % SECTOR))))
        self.nvm = port.nvm(self.chip, 0, nvm_size) if nvm_size else None
        self.pc_attached = False
        self.boot_may_write = True
        """Whether boot.py may write without a remount, as it may from CircuitPython 10.0.1 on."""
        self._mount()
        self._reset_access()

    def _mount(self) -> None:
        self._volume = Volume(Disk(self.chip, self.drive_start, self.port.caches_writes))

    @property
    def platform(self) -> str:
        """What `sys.platform` is on this board."""
        return self.port.platform

    @property
    def changes(self) -> int:
        """Grows with every program or erase."""
        return self.chip.changes

    def image(self) -> bytes:
        """The drive as it is on the chip, without what waits in a cache."""
        return bytes(memoryview(self.chip.cells)[self.drive_start :])

    # Power and USB

    def power_on(self) -> None:
        """Drop the caches and let code write, as in boot.py. An unreadable drive is formatted."""
        self._volume.disk.abandon()
        self.chip.power_on()
        try:
            self._mount()
        except ValueError:
            megabytes = (len(self.chip.cells) - self.drive_start) / 2**20
            self.chip.cells[self.drive_start :] = blank_volume(megabytes)
            self.chip.changes += 1
            self._mount()
        self._reset_access()

    def _reset_access(self) -> None:
        self._booting = True
        self._remounted = False
        self._unprotected = False
        self._never_ejected = False

    def start_usb(self) -> None:
        """End boot.py: the drive is read-only to code until it is remounted."""
        self.sync()
        self._booting = False

    def pull_cable(self) -> None:
        """Unplug without ejecting. The board thinks that the PC has the drive until a reset."""
        self._never_ejected = self._pc_holds_drive
        self.pc_attached = False

    @property
    def code_may_write(self) -> bool:
        return (self._booting and self.boot_may_write) or self._remounted or self._unprotected

    @property
    def pc_may_write(self) -> bool:
        return self._unprotected or not self._remounted

    @property
    def _pc_holds_drive(self) -> bool:
        return self._never_ejected or (self.pc_attached and self.pc_may_write and not self._booting)

    # The board's side: `open`, and the functions of `os` and `storage`

    def open(self, path: str, mode: str = "r", encoding: str | None = None) -> IO[Any]:
        """Text is UTF-8 whatever `encoding` says, and line ends are left as they are."""
        if not _MODE.fullmatch(mode) or mode.count("+") > 1 or len(mode.replace("+", "")) > 2:
            raise ValueError("Invalid mode")
        volume = self._volume if "r" in mode and "+" not in mode else self._for_code()
        file = cast(IO[bytes], volume.open(path, mode))
        if "b" in mode:
            return file
        return io.TextIOWrapper(file, encoding="utf-8", newline="\n", write_through=True)

    def listdir(self, path: str = "") -> list[str]:
        return self._volume.listdir(path)

    def stat(self, path: str) -> tuple[int, ...]:
        return self._volume.stat(path)

    def statvfs(self, path: str) -> tuple[int, ...]:
        return self._volume.statvfs()

    def mkdir(self, path: str) -> None:
        self._for_code().mkdir(path)

    def remove(self, path: str) -> None:
        self._for_code().remove(path, is_folder=False)

    def rmdir(self, path: str) -> None:
        self._for_code().remove(path, is_folder=True)

    def rename(self, old: str, new: str) -> None:
        self._for_code().rename(old, new)

    def sync(self) -> None:
        self._volume.disk.sync()

    def remount(
        self,
        path: str,
        readonly: bool = False,
        *,
        disable_concurrent_write_protection: bool = False,
    ) -> None:
        self.getmount(path)
        if self._pc_holds_drive:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self._remounted = not readonly
        self._unprotected = disable_concurrent_write_protection

    def getmount(self, path: str) -> Mount:
        if path != "/":
            raise error(errno.EINVAL, path)
        return Mount(self)

    def _for_code(self) -> Volume:
        if not self.code_may_write:
            raise error(errno.EROFS)
        return self._volume

    # The PC's side

    def write(self, path: str, data: bytes) -> None:
        """Copy a file to the drive, making the folders it needs."""
        volume = self._for_pc()
        volume.make_parents(path)
        with volume.open(path, "w") as file:
            file.write(data)

    def delete(self, path: str) -> None:
        """Delete a file, or a folder with all that is in it."""
        volume = self._for_pc()
        is_folder = volume.stat(path)[0] == 0x4000
        for name in volume.listdir(path) if is_folder else ():
            self.delete(f"{path}/{name}")
        volume.remove(path, is_folder=is_folder)

    def read(self, path: str) -> bytes:
        return self._volume.open(path, "r").read()

    def files(self) -> dict[str, bytes]:
        """Every file by its path, but for those that damage has made unreadable."""
        found = {}
        for path, file in self._volume.walk():
            try:
                found[path] = file.read()
            except OSError:
                continue
        return found

    def _for_pc(self) -> Volume:
        if not self.pc_may_write:
            raise error(errno.EROFS)
        return self._volume


# Tests and tools start board after board from the same files.
@functools.lru_cache(maxsize=8)
def _volume_with(files: tuple[tuple[str, bytes], ...], megabytes: float) -> bytes:
    # The libraries come first, and are mostly the same even where the apps differ.
    shared = next((at for at, (path, _) in enumerate(files) if not path.startswith("lib/")), 0)
    image = _volume_with(files[:shared], megabytes) if shared else blank_volume(megabytes)
    flash = Flash.from_image(image, nvm_size=0)
    for path, data in files[shared:]:
        flash.write(path, data)
    return flash.image()
