"""Changes a drive so that its board, which may restart after any write, never runs half of it.

New files are written to a hidden folder, the stage, and read back while the old ones still run.
Only then are they renamed into place. If any of them is firmware, code.py is a one-line note until
the last rename. On a drive with no room for the stage, the old library is deleted first.
"""

import contextlib
import errno
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from host_sim.drive import libraries
from host_sim.drive.build import STARTERS, Files, is_firmware
from host_sim.errors import UserError
from host_sim.usb import pc_backups
from host_sim.usb.drive import RESTART, Drive

STAGE = ".snail-new"
NOTE = b'print("Snailbox is being installed. If that was cut short, run `snail install` again.")\n'

_READY = f"{STAGE}/.ready"  # written once everything else in the stage is known to be whole
_DRAFT = ".snail-draft"  # in the root, where its entry takes no room

Progress = Callable[[float], None]
"""Called with the share of the files that has been copied."""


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
    if_too_full: str = "Delete files there, and empty the trash; `snail doctor` names any litter."
    """What the user is advised to do if there is no room."""

    def __post_init__(self) -> None:
        self._backup_drive = self.drive
        self._progress: Progress = lambda share: None
        self._copied = 0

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

    def backup_of(self, name: str) -> str:
        """Where the user can find the copy of a file, once the change is made."""
        copy = self.backups[name]
        return copy if self._backup_drive is self.drive else str(self._backup_drive.path / copy)

    @property
    def _changes_firmware(self) -> bool:
        """A library that comes with an app is no part of the firmware."""
        ours = libraries.of_the_firmware()
        changed = filter(is_firmware, [*self.writes, *self.removals])
        return any(name in STARTERS or libraries.name_of(name) in ours for name in changed)

    def apply(self, progress: Progress = lambda share: None) -> None:
        if not self.writes and not self.removals:
            return
        self._progress = progress
        if self._changes_firmware:  # both are taken away meanwhile, so both must be put back
            self._write_again(STARTERS)
        self._check_paths()
        if self._make_sure_of_room():
            self._apply_beside_the_old()
        else:
            self._apply_in_place_of_the_old()
        with explaining(self.drive):
            for name, data in self.writes.items():
                _verify(self.drive, name, data)

    def _write_again(self, names: Iterable[str]) -> None:
        for name in names:
            planned = name in self.writes or name in self.removals
            if not planned and (data := self.drive.read(name)) is not None:
                self.writes[name] = data

    def _check_paths(self) -> None:
        for name in [*self.writes, *self.backups.values()]:
            folders = map(str, PurePosixPath(name).parents[:-1])
            for folder in folders:
                if self.drive.read(folder) is not None:
                    raise self._in_the_way(folder, "a folder")
            if self.drive.is_folder(name):
                raise self._in_the_way(name, "a file")

    def _in_the_way(self, name: str, needed: str) -> UserError:
        return UserError(
            f"{self.drive.path / name} is in the way of {needed} of that name. Rename it. "
            "Nothing was changed."
        )

    # Room

    def _make_sure_of_room(self) -> bool:
        """Whether the new files fit beside the old. Raises if they do not fit in their place.

        Backups go to the PC if the drive has no room for them.
        """
        free, cluster = self.drive.space()
        room = _Room(self.drive, cluster)
        copies = {copy: self.drive.read(name) or b"" for name, copy in self.backups.items()}
        for_backups = room.for_new(copies)
        replaced = room.held_by([*self.writes, *self.removals])
        at_the_end = room.for_new(self.writes) - replaced + self.reserve
        for_the_note = cluster if self._changes_firmware else 0
        needed = needed_beside = max(at_the_end, room.for_staging(self.writes) + for_the_note)
        if self._changes_firmware:
            others = {name: data for name, data in self.writes.items() if not is_firmware(name)}
            deleted = {*filter(is_firmware, self.writes), *self.drive.names("lib/snail")}
            at_the_peak = room.for_staging(others) + for_the_note - room.held_by(deleted)
            needed = min(needed_beside, max(at_the_end, at_the_peak))
        if needed > free:
            raise UserError(
                f"{self.drive.path} is too full: this needs {-(-needed // 1024)} KB and "
                f"{free // 1024} KB is free. {self.if_too_full} Nothing was changed."
            )
        # Backups are made first, while the old files still take their room.
        if self.backups and max(needed, 0) + for_backups > free:
            self._backup_drive, for_backups = Drive(pc_backups.new_folder()), 0
        return needed_beside + for_backups <= free

    # The two ways to make a change

    def _apply_beside_the_old(self) -> None:
        with self._before_anything_is_replaced():
            self._stage(self.writes)
            self._back_up()
            self._mark_ready()
        with explaining(self.drive):
            if self._changes_firmware:
                self._write_whole("code.py", NOTE)
                # At a reset it would tidy the saves with a mixture of two releases.
                self.drive.remove("boot.py")
                self.drive.flush()
            self._swap(self.writes, self.removals)

    def _apply_in_place_of_the_old(self) -> None:
        """Delete the firmware, update the other files in its room, then write the firmware."""
        self._write_again(self.drive.names("lib/snail"))
        firmware = sorted(filter(is_firmware, self.writes), key=lambda it: (it in STARTERS, it))
        others = {name: data for name, data in self.writes.items() if name not in firmware}
        with self._before_anything_is_replaced():
            self._back_up()
        with explaining(self.drive):
            for name in ["code.py", "boot.py", *firmware, *filter(is_firmware, self.removals)]:
                self.drive.remove(name)
            self._write_whole("code.py", NOTE)
            self._stage(others)
            self._mark_ready()
            self._swap(others, self.removals)
            for name in firmware:
                self.drive.remove(name)  # the last is code.py, which may need the note's room
                self._write_whole(name, self.writes[name])
                self._count_one_file()

    # Their steps

    @contextlib.contextmanager
    def _before_anything_is_replaced(self) -> Iterator[None]:
        try:
            yield
        except (OSError, KeyboardInterrupt) as error:
            with contextlib.suppress(OSError):
                _clear_stage(self.drive)
            if isinstance(error, KeyboardInterrupt):
                raise
            raise _explained(self.drive, error, untouched=True) from None

    def _stage(self, files: Files) -> None:
        for name, data in files.items():
            self.drive.write(f"{STAGE}/{name}", data)
            self._count_one_file()
        self.drive.flush()
        for name, data in files.items():
            _verify(self.drive, f"{STAGE}/{name}", data)

    def _count_one_file(self) -> None:
        self._copied += 1
        self._progress(self._copied / len(self.writes))

    def _mark_ready(self) -> None:
        self.drive.write(_READY, b"")
        self.drive.flush()

    def _back_up(self) -> None:
        for name, copy in self.backups.items():
            data = self.drive.read(name) or b""
            if self._backup_drive is not self.drive:
                self._backup_drive.write(copy, data)
                self._backup_drive.flush()
            elif self.drive.read(copy) != data:
                self._write_whole(copy, data)

    def _write_whole(self, name: str, data: bytes) -> None:
        """Write a file under another name first, so that nothing ever finds half of it."""
        self.drive.write(_DRAFT, data)
        _verify(self.drive, _DRAFT, data, name)
        self.drive.move(_DRAFT, name)
        self.drive.flush()

    def _swap(self, staged: Files, removals: list[str]) -> None:
        """Apps go after what they need, a record after all that it lists, and code.py last."""
        drive = self.drive
        last = [name for name in sorted(staged) if name.startswith(".") or name in STARTERS]
        first = [name for name in staged if name not in last]
        for name in sorted(first, key=lambda name: (-name.count("/"), name.startswith("apps/"))):
            drive.move(f"{STAGE}/{name}", name)
        for name in removals:
            drive.remove(name)
        for name in last:
            drive.flush()
            drive.move(f"{STAGE}/{name}", name)
        _clear_stage(drive)


class _Room:
    """Counts the bytes that files take on a FAT drive, where each takes whole clusters."""

    def __init__(self, drive: Drive, cluster: int) -> None:
        self._drive = drive
        self._cluster = cluster
        # Folders never shrink, so after a cut they still have the entries of the deleted files.
        self._was_cut_short = drive.read("code.py") in (None, NOTE)

    def _rounded(self, size: int) -> int:
        return size + -size % self._cluster

    def held_by(self, names: Iterable[str]) -> int:
        return sum(self._rounded(len(self._drive.read(name) or b"")) for name in names)

    def for_new(self, files: Files) -> int:
        """What these files take, with the folders and the entries in folders that they add."""
        paths = set(map(PurePosixPath, files))
        paths |= {folder for path in paths for folder in path.parents[:-1]}
        entries: dict[PurePosixPath, int] = {}
        for path in paths:
            if not self._drive.is_folder(str(path)) and self._drive.read(str(path)) is None:
                # An entry has 32 bytes, and 32 more for each 13 characters of a long name. A
                # folder begins with two entries of its own.
                size = 32 * (2 + len(path.name) // 13)
                entries[path.parent] = entries.get(path.parent, 64) + size
        grown = [size for folder, size in entries.items() if not self._has_entries(str(folder))]
        return sum(map(self._rounded, [*map(len, files.values()), *grown]))

    def _has_entries(self, folder: str) -> bool:
        """Whether a folder is known to have room for more entries, as the root always has."""
        was_emptied = self._was_cut_short and is_firmware(f"{folder}/")
        return folder == "." or was_emptied and self._drive.is_folder(folder)

    def for_staging(self, files: Files) -> int:
        """What these files take at most on their way through the stage."""
        staged = {f"{STAGE}/{name}": data for name, data in files.items()}
        return self.for_new(staged | dict.fromkeys([*files, _READY], b""))


def _verify(drive: Drive, path: str, data: bytes, name: str = "") -> None:
    if drive.read(path) != data:
        shown = name or path.removeprefix(f"{STAGE}/")
        raise OSError(errno.EIO, f"{shown} did not read back as it was written")


def recover(drive: Drive) -> None:
    """Tidy up after a change that was cut short. Do this before planning another.

    On FAT a rename over a file is two steps, so the stage may hold the only settings.toml.
    """
    if not drive.is_folder(STAGE) and drive.read(_DRAFT) is None:
        return
    with explaining(drive):
        for staged in drive.names(STAGE) if drive.read(_READY) is not None else ():
            name = staged.removeprefix(f"{STAGE}/")
            # Release 1.0.0 kept its draft in the stage.
            is_scratch = name in (".draft", ".ready") or "/._" in staged
            if not (is_scratch or is_firmware(name)) and drive.read(name) is None:
                drive.move(staged, name)
        _clear_stage(drive)


def _clear_stage(drive: Drive) -> None:
    drive.remove(_READY)
    drive.remove(STAGE)
    drive.remove(_DRAFT)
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
            f"is read-only. {RESTART}. If it stays so, a boot.py has taken the drive (start in "
            "safe mode), or the PC has found damage (run a disk check)"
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
