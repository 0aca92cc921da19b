"""Works out what copying apps, with all that they bring, changes on a board."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive import apps, libraries, names, needs, record
from host_sim.drive.build import Files
from host_sim.errors import UserError
from host_sim.usb.board import Board
from host_sim.usb.change import NOTE, Change
from host_sim.usb.drive import Drive, is_litter

_HIDDEN_FROM_THE_LAUNCHER = (".", "~", "#", "$", "__")
_APP = re.compile(r"apps/[^./][^/]*\.py", re.IGNORECASE)


def check_installed(board: Board) -> None:
    drive = board.drive
    if drive.read("code.py") == NOTE:
        raise UserError(f"An install on {drive.path} was cut short. Run `snail install` again.")
    if not drive.is_folder("lib/snail"):
        raise UserError(f"Snailbox is not on {drive.path} yet. Run `snail install` first.")


def gather(paths: Sequence[Path]) -> Files:
    """The apps with their folders, pictures and libraries, by their paths on the drive."""
    found: dict[str, tuple[str, bytes]] = {}
    for path in paths:
        for name, data in apps.files_of(path).items():
            file = name.rpartition("/")[2]
            is_hidden = name.count("/") == 1 and file.startswith(_HIDDEN_FROM_THE_LAUNCHER)
            if names.fault_of(file) or is_hidden:
                raise UserError(
                    f"A board cannot use the name {file!r}. Rename it, with letters, digits and _."
                )
            if found.setdefault(name.lower(), (name, data))[1] != data:
                raise UserError(f"Two different files would both be {name}. Rename one.")
    names.check(dict(found.values()), ", ".join(path.name for path in paths))
    return dict(found.values())


def plan(board: Board, files: Files) -> Change:
    """Whatever is replaced is backed up, except what an earlier push of these same apps left."""
    drive = board.drive
    pushed = record.parse(drive.read(record.PUSHED))
    spelling = {name.lower(): name for name in drive.names("apps")}  # FAT ignores case
    files = {spelling.get(name.lower(), name): data for name, data in files.items()}
    # A size left from an older picture would be shown wherever it fits best.
    pictures = {_picture(name) for name in files} - {None}
    stale = dict.fromkeys(name for name in spelling.values() if _picture(name) in pictures)
    # So would a file that has left the app's folder be read or imported.
    folders = tuple(name[: -len(".py")] + "/" for name in files if _APP.fullmatch(name))
    stale |= {
        name: None
        for name in spelling.values()
        if name.startswith(folders)
        and not _is_shared(name)
        and pushed.get(name) == record.digest(drive.read(name) or b"")
    }

    change = Change(drive)
    for name in needs.oversized_pictures(board.panel, files) if board.panel in HANDHELDS else ():
        if files.pop(name) == drive.read(name):  # it is there already, and does no harm
            del stale[name]
    for library in sorted(_boards_own_libraries(drive, pushed)):
        offered = [name for name in files if name.startswith("lib/")]
        offered = [name for name in offered if libraries.name_of(name) == library]
        if [name for name in offered if files.pop(name) != drive.read(name)]:
            change.notes.append(
                f"The board's own {library} in lib/ is kept. Delete it to replace it."
            )
    replaced = []
    for name, data in (stale | files).items():
        present = drive.read(name)
        if present is None or present == data:
            change.put(name, data)
            continue
        users = _apps_that_name(drive, name) if _is_shared(name) else [name]
        others = [app for app in users if app not in files and app != name]
        is_earlier_push = users and not others and pushed.get(name) == record.digest(present)
        change.put(name, data, back_up=not is_earlier_push)
        if is_earlier_push:
            replaced.append(name)
        if others:
            change.notes.append(
                f"{name} is also used by {', '.join(others)}, which will now show the new picture. "
                "To keep both, rename yours and put the backup back."
            )
    if replaced:
        change.notes.append(f"This replaces your last push of {', '.join(replaced)}.")
    if change.writes:
        change.put(record.PUSHED, record.encode(pushed | record.digests_of(files)))
    return change


def _boards_own_libraries(drive: Drive, pushed: Mapping[str, str]) -> set[str]:
    """Those that no push brought. Other programs may depend on their versions."""
    files = [name for name in drive.names("lib") if not is_litter(name)]
    return {libraries.name_of(name) for name in files if name not in pushed} - {""}


def _is_shared(name: str) -> bool:
    return name.lower().startswith("apps/art/") and bool(_picture(name))


def _apps_that_name(drive: Drive, picture: str) -> list[str]:
    """The apps on the drive with a string such as "cat" or "cat%d", for art/cat2-52.pbm."""
    name = (_picture(picture) or "").removeprefix("apps/art/").rstrip("0123456789-_")
    string = re.compile(rb"[\"']%s[\d_-]*[\"'%%{.]" % re.escape(name.encode(errors="replace")))
    on_drive = filter(_APP.fullmatch, drive.names("apps"))
    return [app for app in on_drive if string.search((drive.read(app) or b"").lower())]


def _picture(name: str) -> str | None:
    return None if is_litter(name) else needs.picture_of(name)
