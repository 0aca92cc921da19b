"""Make the copies' files at full size, placed so that they share no flash sector that matters.

FatFs hands out clusters in order, so the drive ends up with the guard, folder a, its file, folder
b and its file. Each folder's sector then holds only padding besides the folder itself.
"""

from __future__ import annotations

import os
import time

from snail.saves import layout
from snail.saves.fold import FILE_SIZE, feed_watchdog, size_of

_FOLDER = "/saves"
_GUARD = "/saves/guard.bin"
_FILLER = "/saves/filler.tmp"
# The first free clusters are the gaps that deleted files left between others. A filler takes up
# to this much of them while the copies are made.
_MOST_FILLER = 262144


def reserve(paths: list[str]) -> bool:
    """False, with nothing made, if the drive has no room."""
    if size_of(_FILLER) >= 0:
        os.remove(_FILLER)
    drive = os.statvfs("/")
    cluster = drive[0]
    needed = layout.PADDING + 4 * cluster
    for path in paths:
        needed += FILE_SIZE - max(0, size_of(path)) + 2 * cluster
    spare = drive[3] * cluster - needed
    if spare < 0:
        return False
    if size_of(_GUARD) >= 0:
        # This may be the repair of a power cut. A flat battery should fail again now, and not
        # while the FAT is erased.
        feed_watchdog()
        time.sleep(1)
    _make_folder(_FOLDER)
    try:
        # The filler gets its first cluster on its own, so that after a cut its entry leads to it.
        _grow(_FILLER, min(spare, 1))
        _grow(_FILLER, min(spare - spare % cluster, _MOST_FILLER))
        _grow(_GUARD, max(0, size_of(_GUARD)) + layout.PADDING)
        for path in paths:
            _make_folder(path.rpartition("/")[0])
            _grow(path, FILE_SIZE, blank=layout.PADDING)
    finally:
        os.remove(_FILLER)
    return True


def _make_folder(path: str) -> None:
    if size_of(path) < 0:
        os.mkdir(path)


def _grow(path: str, size: int, blank: int = 0) -> None:
    """Seeking allocates without erasing, so only the block at `blank`, if any, is cleared."""
    feed_watchdog()
    with open(path, "ab") as file:
        if blank:
            # The clusters may still hold a deleted copy, which must not come back to life.
            file.seek(blank)
            file.write(bytes(512))
        if file.seek(size) < size:
            raise OSError("the drive is full")
