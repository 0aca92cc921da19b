"""Works out what copying apps and their pictures changes on a board."""

import re
from collections.abc import Sequence
from pathlib import Path

from host_sim.drive import apps
from host_sim.drive.build import Files
from host_sim.errors import UserError
from host_sim.usb import record
from host_sim.usb.board import Board
from host_sim.usb.change import NOTE, Change
from host_sim.usb.record import Record

# Names that FAT cannot hold, or that the launcher passes over.
_UNUSABLE = re.compile(r'[\\:*?"<>|\0-\x1f]|^[.~#$]|^__')
_PICTURE = re.compile(r"(apps/art/[^.].*?)(-\d+)?\.pbm")


def check_installed(board: Board) -> None:
    drive = board.drive
    if drive.read("code.py") == NOTE:
        raise UserError(f"An install on {drive.path} was cut short. Run `snail install` again.")
    if not drive.is_folder("lib/snail"):
        raise UserError(f"Snailbox is not on {drive.path} yet. Run `snail install` first.")


def gather(paths: Sequence[Path]) -> Files:
    """The apps and their pictures, by their paths on the drive."""
    found: dict[str, tuple[str, bytes]] = {}
    for path in paths:
        for name, data in apps.files_of(path).items():
            file = name.rpartition("/")[2]
            if _UNUSABLE.search(file):
                raise UserError(
                    f"A board cannot use the name {file}. Rename it, with letters, digits and _."
                )
            if found.setdefault(name.lower(), (name, data))[1] != data:
                raise UserError(f"Two different files would both be {name}. Rename one.")
    return dict(found.values())


def plan(board: Board, files: Files) -> Change:
    """A file that was not pushed, such as a bundled app of the same name, is backed up."""
    drive = board.drive
    pushed = Record(drive, record.PUSHED)
    spelling = {name.lower(): name for name in drive.names("apps")}  # FAT ignores case
    files = {spelling.get(name.lower(), name): data for name, data in files.items()}
    # A size left from an older picture would be shown wherever it fits best.
    pictures = {_picture(name) for name in files} - {None}
    stale = dict.fromkeys(name for name in spelling.values() if _picture(name) in pictures)

    change = Change(drive)
    for name, data in (stale | files).items():
        present = drive.read(name)
        change.put(name, data, not pushed.matches(name, present))
    if change.writes:
        change.put(record.PUSHED, record.encode(files, pushed))
    return change


def _picture(name: str) -> str | None:
    """The picture of which a file is one size."""
    found = _PICTURE.fullmatch(name.lower())
    return found[1] if found else None
