"""Which file names a board's FAT drive can hold."""

import re
from collections.abc import Iterable

from host_sim.errors import UserError, printable

DEEPEST = 16
"""The most folders that a path may pass through."""

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|]')
_NOT_TEXT = re.compile(r"[\ud800-\udfff]")


def fault_of(name: str) -> str:
    """Why FAT cannot hold a file of this name, or "" if it can."""
    if found := _FORBIDDEN.search(name):
        return f"its name has {found[0]!r} in it"
    if _NOT_TEXT.search(name):
        return "its name is not UTF-8"
    if not name or name.endswith((".", " ")):
        return "its name is empty, or ends in a dot or a space"
    if len(name.encode("utf-16-le")) > 2 * 255:
        return "its name is over 255 characters long"
    return ""


def fault_of_path(path: str) -> str:
    """The same, for a path such as "apps/billy.py"."""
    if path.count("/") > DEEPEST:
        return f"it is more than {DEEPEST} folders deep"
    return next(filter(None, map(fault_of, path.split("/"))), "")


def check(paths: Iterable[str], place: object) -> None:
    """Raise UserError unless one drive can hold all these files, which come from `place`."""
    spellings: dict[str, str] = {}
    for path in paths:
        fault = fault_of_path(path)
        folder_or_file = path
        while folder_or_file and not fault:
            other = spellings.setdefault(folder_or_file.lower(), folder_or_file)
            if other != folder_or_file:
                fault = f"the drive ignores case, and there is also {other}"
            folder_or_file = folder_or_file.rpartition("/")[0]
        if fault:
            problem = f"A board's drive cannot hold {path}, from {place}: {fault}."
            raise UserError(printable(f"{problem} Rename or move it.", one_line=True))
