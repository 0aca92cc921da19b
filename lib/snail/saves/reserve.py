"""Make the copies' files at full size, placed so that they share no flash sector that matters.

FatFs hands out clusters in order, so the drive ends up with the guard, folder a, its file, folder
b and its file. Each folder's sector then holds only padding besides the folder itself.
"""

from __future__ import annotations

import os
import time

from snail.saves import layout
from snail.saves.fold import FILE_SIZE, SEAL, feed_watchdog, size_of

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
    spare = drive[3] * cluster - layout.PADDING - 4 * cluster
    spare -= len(paths) * (FILE_SIZE + 2 * cluster)
    if spare < 0:
        return False
    if size_of(_GUARD) >= 0:
        # This may be the repair of a power cut. A flat battery should fail again now, and not
        # while the FAT is erased.
        feed_watchdog()
        time.sleep(1)
    if size_of(_FOLDER) < 0:
        os.mkdir(_FOLDER)
    folders = [path.rpartition("/")[0] for path in paths]
    for folder in folders:
        _clear_away(folder)
    try:
        # The filler gets its first cluster on its own, so that after a cut its entry leads to it.
        _grow(_FILLER, 1)
        _grow(_FILLER, min(spare, _MOST_FILLER))
        _grow(_GUARD, layout.PADDING)
        for folder, path in zip(folders, paths):
            os.mkdir(folder)
            _make_copy(path)
    finally:
        os.remove(_FILLER)
    return True


def _clear_away(folder: str) -> None:
    """Remove a folder if it is empty, else rename it.

    An entry torn by a cut can point at another file's clusters, which deleting it would free.
    """
    if size_of(folder) < 0:
        return
    try:
        os.rmdir(folder)
    except OSError:
        number = 1
        while size_of("%s/lost%d" % (_FOLDER, number)) >= 0:
            number += 1
        os.rename(folder, "%s/lost%d" % (_FOLDER, number))


def _grow(path: str, by: int) -> None:
    """Seeking past the end allocates clusters without erasing them."""
    feed_watchdog()
    with open(path, "ab") as file:
        file.seek(by, 2)


def _make_copy(path: str) -> None:
    feed_watchdog()
    with open(path, "wb") as file:
        # The clusters may still hold a deleted copy, which must not come back to life.
        file.seek(layout.PADDING)
        file.write(bytes(layout.HEADER))
        file.seek(SEAL)
        file.write(path.encode())
        file.seek(FILE_SIZE)
