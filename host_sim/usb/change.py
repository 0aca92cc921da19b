"""Changes a drive so that its board, which may restart after any write, never runs half of it.

New files are written to a hidden folder and read back while the old ones still run. Only then are
they renamed into place. If any is firmware, code.py is a note until the last rename.
"""

import contextlib
import errno
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from host_sim.drive.build import Files
from host_sim.errors import UserError
from host_sim.usb.drive import Drive

STAGE = ".snail-new"
NOTE = b'print("Snailbox is being installed. If that was cut short, run `snail install` again.")\n'

_READY = f"{STAGE}/.ready"  # written once all else in the stage is known to be whole
_DRAFT = f"{STAGE}/.draft"
_STARTERS = ("boot.py", "code.py")
_ENTRY = 160  # what a file with a long name takes in a folder, at most

Progress = Callable[[float], None]
"""Called with the share of the files that has been copied."""


def is_firmware(name: str) -> bool:
    return name.startswith("lib/") or name in _STARTERS


@dataclass
class Change:
    drive: Drive
    writes: Files = field(default_factory=dict)
    removals: list[str] = field(default_factory=list)
    backups: dict[str, str] = field(default_factory=dict)
    """The user's files that are in the way, and where each is copied to first."""
    reserve: int = 0
    """Bytes that must be free afterwards."""
    notes: list[str] = field(default_factory=list)
    """What the user should be told afterwards."""

    def put(self, name: str, data: bytes | None, back_up: bool = False) -> None:
        """Plan for a file to hold `data`, or to go if that is None. The drive is only read."""
        present = self.drive.read(name)
        if present == data:
            return
        if data is None:
            self.removals.append(name)
        else:
            self.writes[name] = data
        if back_up and present is not None:
            self.backups[name] = self._backup_path(name, present)

    def _backup_path(self, name: str, data: bytes) -> str:
        first = PurePosixPath("backup", name)
        later = (first.with_stem(f"{first.stem}-{n}") for n in itertools.count(2))
        paths = map(str, itertools.chain([first], later))
        return next(path for path in paths if self.drive.read(path) in (None, data))

    def apply(self, progress: Progress = lambda share: None) -> None:
        drive = self.drive
        if not self.writes and not self.removals:
            return
        gated = any(map(is_firmware, [*self.writes, *self.removals]))
        for name in _STARTERS if gated else ():
            if name not in self.writes and (data := drive.read(name)) is not None:
                self.writes[name] = data
        self._check_paths()
        evict = self._must_evict(gated)
        try:
            if evict:
                self._back_up()
                self._stop_firmware()
                for name in self._old_library():
                    drive.remove(name)
            self._stage(progress)
            if not evict:
                self._back_up()
            drive.write(_READY, b"")
            drive.flush()
        except (OSError, KeyboardInterrupt) as error:
            with contextlib.suppress(OSError):
                _clear_stage(drive)
            if isinstance(error, KeyboardInterrupt):
                raise
            raise _explained(drive, error, untouched=not evict) from None
        with explaining(drive):
            if gated and not evict:
                self._stop_firmware()
            self._swap()

    def _check_paths(self) -> None:
        for name in [*self.writes, *self.backups.values()]:
            folders = map(str, PurePosixPath(name).parents[:-1])
            blocked = [folder for folder in folders if self.drive.read(folder) is not None]
            for path in blocked + [name] * self.drive.is_folder(name):
                kind = "a file" if path == name else "a folder"
                raise UserError(
                    f"{self.drive.path / path} is in the way of {kind} of that name. Rename it. "
                    "Nothing was changed."
                )

    def _old_library(self) -> list[str]:
        return [name for name in [*self.writes, *self.removals] if name.startswith("lib/")]

    def _must_evict(self, gated: bool) -> bool:
        """Whether the new files fit only once the old library has gone. Raises if not even so."""
        free, cluster = self.drive.space()

        def whole(size: int) -> int:
            return size + -size % cluster

        def held(names: list[str]) -> int:
            return sum(whole(len(self.drive.read(name) or b"")) for name in names)

        made = [*self.writes, *(f"{STAGE}/{name}" for name in self.writes), *self.backups.values()]
        folders = {str(folder) for name in made for folder in PurePosixPath(name).parents[:-1]}
        added = sum(whole(len(data)) for data in self.writes.values()) + held(list(self.backups))
        added += cluster * (sum(not self.drive.is_folder(name) for name in folders) + gated)
        added += whole(_ENTRY * len(made))
        at_the_peak = added - held(self._old_library())
        at_the_end = added - held([*self.writes, *self.removals]) + self.reserve
        needed = max(at_the_peak, at_the_end)
        if needed > free:
            raise UserError(
                f"{self.drive.path} is too full: this needs {-(-needed // 1024)} KB and "
                f"{free // 1024} KB is free. Delete files there, and empty the trash. "
                "Nothing was changed."
            )
        return added > free

    def _stage(self, progress: Progress) -> None:
        for done, (name, data) in enumerate(self.writes.items(), 1):
            self.drive.write(f"{STAGE}/{name}", data)
            progress(done / len(self.writes))
        self.drive.flush()
        for name, data in self.writes.items():
            self._verify(f"{STAGE}/{name}", data)

    def _back_up(self) -> None:
        for name, copy in self.backups.items():
            data = self.drive.read(name) or b""
            if self.drive.read(copy) != data:
                self._write_whole(copy, data)
                self.drive.flush()
                self._verify(copy, data)

    def _write_whole(self, name: str, data: bytes) -> None:
        self.drive.write(_DRAFT, data)
        self.drive.move(_DRAFT, name)

    def _stop_firmware(self) -> None:
        """boot.py goes too: at a reset it would fold the saves with a mixture of two releases."""
        self._write_whole("code.py", NOTE)
        self.drive.remove("boot.py")
        self.drive.flush()

    def _swap(self) -> None:
        """Pictures go before their apps, a record after all that it lists, and code.py last."""
        drive = self.drive
        last = [name for name in sorted(self.writes) if name.startswith(".") or name in _STARTERS]
        first = [name for name in self.writes if name not in last]
        for name in sorted(first, key=lambda name: -name.count("/")):
            drive.move(f"{STAGE}/{name}", name)
        for name in self.removals:
            drive.remove(name)
        for name in last:
            drive.flush()
            drive.move(f"{STAGE}/{name}", name)
        _clear_stage(drive)
        for name, data in self.writes.items():
            self._verify(name, data)

    def _verify(self, name: str, data: bytes) -> None:
        if self.drive.read(name) != data:
            shown = name.removeprefix(f"{STAGE}/")
            raise OSError(errno.EIO, f"{shown} did not read back as it was written")


def recover(drive: Drive) -> None:
    """Tidy up after a change that was cut short. Do this before planning another.

    On FAT a rename over a file is two steps, so the stage may hold the only settings.toml.
    """
    if not drive.is_folder(STAGE):
        return
    with explaining(drive):
        for staged in drive.names(STAGE) if drive.read(_READY) is not None else ():
            name = staged.removeprefix(f"{STAGE}/")
            ours = staged in (_DRAFT, _READY) or "/._" in staged
            if not (ours or is_firmware(name)) and drive.read(name) is None:
                drive.move(staged, name)
        _clear_stage(drive)


def _clear_stage(drive: Drive) -> None:
    drive.remove(_READY)
    drive.remove(STAGE)
    drive.flush()


@contextlib.contextmanager
def explaining(drive: Drive) -> Iterator[None]:
    """Turns the failure of a write into its likely cause and fix."""
    try:
        yield
    except OSError as error:
        raise _explained(drive, error, untouched=False) from None


def _explained(drive: Drive, error: OSError, untouched: bool) -> UserError:
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        cause = (
            "is read-only. Reset the board. If it stays so, a boot.py has taken the drive (start "
            "in safe mode), or the PC has found damage (run a disk check)"
        )
    elif error.errno == errno.ENOSPC:
        cause = "is full. Delete files there, and empty the trash"
    else:
        cause = (
            f"could not be written: {error.strerror or error}. Check the cable, and run a disk "
            "check if it happens again"
        )
    result = "Nothing was changed." if untouched else "Then run this command again to finish."
    return UserError(f"{drive.path} {cause}. {result}")
