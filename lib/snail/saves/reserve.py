"""Makes the copies' files at full size, placed so that they share no flash sector that matters.

FatFs hands out clusters in order, so the drive ends up with the guard, folder a, its file, folder
b and its file. Each folder's sector then holds only padding besides the folder itself.
"""

from __future__ import annotations

import os
import time

from micropython import const

from snail.saves import layout, system
from snail.saves.layout import FOLDER, PADDING, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_GUARD = "/saves/guard.bin"
_FILLER = "/saves/filler.tmp"
# The first free clusters are the gaps that deleted files left between others. A filler takes up
# to this much of them while the copies are made.
_MOST_FILLER = const(262144)


def prepare(paths: Sequence[str], capacity: int, warn: Callable[[], None]) -> bool:
    """See that these copies can be written. False if the drive has no room to make one.

    `warn` is called before any sector is erased that the FAT or another file lies in.
    """
    unsound = [path for path in paths if not is_sound(path, capacity)]
    if not unsound and not system.scratch():
        return True
    if size_of(_GUARD) >= 0:
        # This may be the repair of a power cut. A flat battery should fail again now, and not
        # while the FAT is erased.
        system.feed_watchdog()
        time.sleep(1)
    if size_of(_FILLER) >= 0:
        os.remove(_FILLER)
    torn = [path for path in unsound if size_of(_folder_of(path)) >= 0]
    if (torn or system.scratch()) and _free_space():
        from snail.saves.mend import mend

        warn()
        mend(torn, capacity)
        for name in system.scratch():
            _clear_away(FOLDER + "/" + name)
    missing = [path for path in unsound if not is_sound(path, capacity)]
    return not missing or _make_copies(missing, capacity, warn)


def is_sound(path: str, capacity: int) -> bool:
    """Whether the folder entry leads to the whole file, and lets it be written.

    One torn by a cut can keep its name yet lead into another file, so each copy holds its own path.
    """
    seal = layout.read(path, PADDING + capacity, len(path))
    if size_of(path) != capacity + 2 * PADDING or seal != path.encode():
        return False
    try:
        open(path, "r+b").close()
    except OSError:
        return False
    return True


def _folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def _free_space() -> int:
    cluster_size, _, _, free_clusters = os.statvfs(system.mount_point())[:4]
    return cluster_size * free_clusters


def _make_copies(paths: list[str], capacity: int, warn: Callable[[], None]) -> bool:
    cluster_size = os.statvfs(system.mount_point())[0]
    left_over = _free_space() - layout.room_for(len(paths), capacity, cluster_size)
    if left_over < 0:
        return False
    warn()
    if size_of(FOLDER) < 0:
        os.mkdir(FOLDER)
    for path in paths:
        _clear_away(_folder_of(path))
    try:
        # The filler gets its first cluster on its own, so that after a cut its entry leads to it.
        _grow(_FILLER, 1)
        _grow(_FILLER, min(left_over, _MOST_FILLER))
        _grow(_GUARD, PADDING)
        for path in paths:
            os.mkdir(_folder_of(path))
            _make_copy(path, capacity)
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
        while size_of("%s/lost%d" % (FOLDER, number)) >= 0:
            number += 1
        os.rename(folder, "%s/lost%d" % (FOLDER, number))


def _grow(path: str, by: int) -> None:
    """Seeking past the end allocates clusters without erasing them."""
    system.feed_watchdog()
    with open(path, "ab") as file:
        file.seek(by, 2)


def _make_copy(path: str, capacity: int) -> None:
    system.feed_watchdog()
    with open(path, "wb") as file:
        # The clusters may still hold a deleted copy, which must not come back to life.
        file.seek(PADDING)
        file.write(bytes(layout.HEADER))
        file.seek(PADDING + capacity)
        file.write(path.encode())
        file.seek(capacity + 2 * PADDING)
