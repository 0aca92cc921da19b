"""The two places that hold saves: the drive and `microcontroller.nvm`.

A PC imports this package too, so `microcontroller` is imported only where it is used.
"""

from __future__ import annotations

import os
import sys

from snail.saves import layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray


def journal_memory() -> ByteArray | None:
    """`microcontroller.nvm`, or None if it is too small for a journal."""
    from microcontroller import nvm

    return nvm if nvm and len(nvm) >= 4096 else None


def can_append() -> bool:
    """Whether a write to blank bytes of nvm leaves the rest alone. Other ports erase it first."""
    return sys.platform in ("RP2040", "RP2350")


def read(path: str, offset: int, size: int) -> bytes:
    """Part of a file; less, or nothing, if it cannot be read."""
    try:
        with open(path, "rb") as file:
            file.seek(offset)
            return file.read(size)
    except OSError:
        return b""


def size_of(path: str) -> int:
    """A file's size, or -1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def capacity() -> int:
    """How much the copies hold. Both are asked, as a cut can tear the size in a folder entry."""
    first, second = layout.COPIES
    return min(layout.capacity_of(size_of(first)), layout.capacity_of(size_of(second)))
