"""A mounted drive's files, by paths such as "apps/billy.py". All else goes through this."""

import contextlib
import os
import shutil
import sys
from pathlib import Path

RESTART = "Eject the drive, unplug the board and plug it in again"
"""How to reset a board. A Pico has no button for that."""

_OPEN_A_FOLDER = 0x2000  # _O_OBTAIN_DIR, from the fcntl.h of Windows


def is_litter(name: str) -> bool:
    """Whether a PC left this file by itself, and nothing needs it."""
    file = name.rpartition("/")[2]
    return file.startswith("._") or file in (".DS_Store", "Thumbs.db") or file.endswith(".pyc")


class Drive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._unflushed: set[Path] = set()
        self._renamed: set[Path] = set()

    def read(self, name: str) -> bytes | None:
        """None if there is no such file. It comes from the board where the PC allows that."""
        path = self.path / name
        if not path.is_file():
            return None
        with path.open("rb") as file:
            if sys.platform == "linux":
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            return file.read()

    def is_folder(self, name: str) -> bool:
        return (self.path / name).is_dir()

    def names(self, folder: str) -> list[str]:
        """Every file in `folder` or below it, hidden ones too."""
        found = (self.path / folder).rglob("*")
        return sorted(path.relative_to(self.path).as_posix() for path in found if path.is_file())

    def is_read_only(self) -> bool:
        return not os.access(self.path, os.W_OK)

    def size(self) -> int:
        """The bytes that the drive holds when it is full."""
        return shutil.disk_usage(self.path).total

    def space(self) -> tuple[int, int]:
        """The free bytes, and those of a cluster, which is the least that a file takes."""
        free = shutil.disk_usage(self.path).free
        if sys.platform == "win32":
            # Python cannot ask there. Free space is whole clusters, and a board's are 4 KB at most.
            return free, min(4096, free & -free or 512)
        return free, os.statvfs(self.path).f_frsize

    def write(self, name: str, data: bytes) -> None:
        path = self._prepare(name)
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        self._touched(path)

    def move(self, old: str, new: str) -> None:
        """Rename a file, over any that is there."""
        path = self._prepare(new)
        (self.path / old).replace(path)
        self._renamed.add(path)
        self._touched(self.path / old)
        self._touched(path)

    def remove(self, name: str) -> None:
        """Delete a file, or a folder with all that is in it, if there is one."""
        path = self.path / name
        if path.is_dir():
            for child in sorted(path.iterdir()):
                self.remove(f"{name}/{child.name}")
            path.rmdir()
        elif path.exists():
            path.unlink()
        else:
            return
        self._touched(path)

    def flush(self) -> None:
        """Send the board every change so far, before any that follows."""
        if sys.platform == "win32":
            # Windows holds back a small drive's renames even when set to quick removal. Flushing a
            # file sends its entry and its folders. Flushing a folder does nothing, except that the
            # root stands for the whole drive, which takes in the deletions too.
            for file in sorted(filter(Path.is_file, self._renamed)):
                _sync(file, os.O_RDWR)
            if self._unflushed:
                with contextlib.suppress(OSError):  # not every file system lets a folder be opened
                    _sync(self.path, os.O_RDWR | _OPEN_A_FOLDER)
        else:
            for folder in sorted(filter(Path.is_dir, self._unflushed)):
                _sync(folder, os.O_RDONLY)
        self._unflushed.clear()
        self._renamed.clear()

    def _prepare(self, name: str) -> Path:
        # One level at a time, so that a drive that has gone is not made again as a plain folder.
        path = self.path
        for part in name.split("/")[:-1]:
            path /= part
            if not path.is_dir():
                path.mkdir()
                self._touched(path)
        return self.path / name

    def _touched(self, path: Path) -> None:
        # macOS puts a 4 KB "._" twin beside each file. The firmware's would fill half a Pico.
        with contextlib.suppress(OSError):
            path.with_name(f"._{path.name}").unlink()
        self._unflushed.add(path.parent)


def _sync(path: Path, flags: int) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
