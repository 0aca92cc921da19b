"""The drive's files as apps see them."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

BOM = b"\xef\xbb\xbf"
"""What Windows editors put at the start of a file in UTF-8."""
_MADE_BY_WINDOWS = ("desktop.ini", "thumbs.db", "system volume information")


def _absolute(path: str) -> str:
    return "/" + path.replace("\\", "/").strip("/")


def stem(file: str) -> str:
    """An app's name for its saves and its folder."""
    return file[: file.lower().rfind(".py")]


def names(folder: str) -> list[str]:
    """What a folder holds, less what operating systems and editors leave there."""
    try:
        found = os.listdir(_absolute(folder))
    except OSError:
        return []
    return sorted(
        name
        for name in found
        if name[0] not in ".~#$" and name[-1] != "~" and name.lower() not in _MADE_BY_WINDOWS
    )


def read(path: str, mode: str) -> IO[Any]:
    try:
        return open(_absolute(path), mode)
    except OSError:
        raise OSError("no file %s on the drive" % path)
