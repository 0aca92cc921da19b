"""Gives a copy its folder entry back, after a power cut has torn the folder.

FatFs rewrites a file's folder entry whenever the file is closed. A cut at that moment leaves the
copy's clusters allocated with no entry that leads to them, and no call of `os` can free those. So
this writes folder entries itself, in three steps:

1. FatFs does not lock open files. A scratch file is opened and removed, and the folder that is
   made next takes its cluster. The open file now reads and writes that folder's entries.
2. An entry written there makes any cluster readable and writable as a file. The folder's own ".."
   entry gives the cluster of /saves, which gives that of the torn folder.
3. A copy starts in the cluster after its folder. If its seal is found from there, the torn folder
   is written afresh, in place.
"""

from __future__ import annotations

import os
import struct

from micropython import const

from snail.saves import layout, system
from snail.saves.layout import FOLDER, PADDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

# A folder is a row of slots. The first two hold "." and "..".
_SLOT = const(32)
_DOTS = 2 * _SLOT
_ATTRIBUTES_AT = const(11)
_CLUSTER_AT = const(26)
_IS_FOLDER, _IS_FILE = 0x10, 0x20
_LOWER_CASE = const(0x18)
_NEVER_USED, _DELETED = 0x00, 0xE5  # as the first byte of a slot
_DATE = (2000 - 1980) << 9 | 1 << 5 | 1


def mend(paths: list[str], capacity: int) -> None:
    """Mend those of these copies that a cut has torn. The scratch folders are left empty."""
    # A repair that was itself cut short leaves a file, or a folder whose entry must not be deleted.
    leftovers = []
    for name in system.scratch():
        if os.stat(FOLDER + "/" + name)[0] & 0x4000:
            leftovers.append(name)
        else:
            os.remove(FOLDER + "/" + name)
    number = 0
    while system.SCRATCH + str(number) in leftovers:
        number += 1
    scratch = "%s/%s%d" % (FOLDER, system.SCRATCH, number)
    with open(scratch, "wb") as file:
        file.write(bytes(_DOTS + _SLOT))
    with open(scratch, "r+b") as slots:
        open(scratch, "wb").close()  # unlike removing it, this makes its cluster the next one used
        os.remove(scratch)
        os.mkdir(scratch)
        dots = slots.read(_DOTS)
        saves_cluster = _cluster_in(dots[_SLOT:])
        # The root has no cluster, so this cannot be done where /saves is a drive of its own.
        if not (dots.startswith(b". ") and saves_cluster):
            return
        try:
            editor = _FolderEditor(scratch, slots, saves_cluster)
            for name in leftovers:
                editor.empty(name)
            for path in paths:
                editor.relink(path, capacity)
        finally:
            slots.seek(_DOTS)
            slots.write(bytes(_SLOT))


class _FolderEditor:
    """Rewrites the folders in /saves. `slots` is the scratch folder, open as a file."""

    def __init__(self, scratch: str, slots: BinaryIO, saves_cluster: int) -> None:
        self._scratch = scratch
        self._slots = slots
        self._saves_cluster = saves_cluster
        self._cluster_size = os.statvfs(FOLDER)[0]
        self._listing = self._read(saves_cluster, self._cluster_size)

    def empty(self, name: str) -> None:
        cluster = self._cluster_of(name)
        if cluster:
            self._rewrite(cluster, b"")

    def relink(self, path: str, capacity: int) -> None:
        cluster = self._cluster_of(path.split("/")[2])
        if not cluster:
            return
        old = self._read(cluster, _DOTS + 1)
        # If the file was deleted or moved on a PC, its clusters are not ours to take.
        if old.startswith(b". ") and old[_DOTS:] in (bytes([_NEVER_USED]), bytes([_DELETED])):
            return
        size = capacity + 2 * PADDING
        copy = self._as_file(cluster + 1, size)
        if layout.read(copy, PADDING + capacity, len(path)) != path.encode():
            return
        # It may hold a whole fold, which must not outrank what has been saved since the cut.
        with open(copy, "r+b") as file:
            file.seek(PADDING)
            file.write(bytes(layout.HEADER))
        self._rewrite(cluster, _slot("SAVE    BIN", _IS_FILE, cluster + 1, size))

    def _cluster_of(self, folder: str) -> int:
        """Where a folder of /saves starts, or 0 if it is not found."""
        wanted = _short_name(folder.upper())
        for at in range(0, len(self._listing), _SLOT):
            slot = self._listing[at : at + _SLOT]
            if slot.startswith(wanted) and slot[_ATTRIBUTES_AT] & _IS_FOLDER:
                return _cluster_in(slot)
        return 0

    def _as_file(self, cluster: int, size: int) -> str:
        """A path that leads to this cluster, until the next call."""
        system.feed_watchdog()
        self._slots.seek(_DOTS)
        self._slots.write(_slot("ALIAS", _IS_FILE, cluster, size))
        return self._scratch + "/alias"

    def _read(self, cluster: int, size: int) -> bytes:
        return layout.read(self._as_file(cluster, size), 0, size)

    def _rewrite(self, cluster: int, entry: bytes) -> None:
        slots = _slot(".", _IS_FOLDER, cluster) + _slot("..", _IS_FOLDER, self._saves_cluster)
        slots += entry
        with open(self._as_file(cluster, self._cluster_size), "r+b") as folder:
            folder.write(slots + bytes(self._cluster_size - len(slots)))


def _short_name(name: str) -> bytes:
    return (name + " " * 11)[:11].encode()


def _slot(name: str, attributes: int, cluster: int, size: int = 0) -> bytes:
    case = _LOWER_CASE if attributes == _IS_FILE else 0
    times = bytes(11) + struct.pack("<H", _DATE)
    return _short_name(name) + bytes([attributes, case]) + times + struct.pack("<HI", cluster, size)


def _cluster_in(slot: bytes) -> int:
    return int.from_bytes(slot[_CLUSTER_AT : _CLUSTER_AT + 2], "little")
