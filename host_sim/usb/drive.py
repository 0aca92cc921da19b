"""A mounted drive's files, by paths such as "apps/billy.py". All else goes through this."""

import contextlib
import os
import shutil
import sys
from pathlib import Path


class Drive:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._unflushed: set[Path] = set()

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
        # Windows cannot open a folder, and does not hold back writes to a removable drive.
        for folder in sorted(self._unflushed) if sys.platform != "win32" else ():
            if folder.is_dir():
                handle = os.open(folder, os.O_RDONLY)
                try:
                    os.fsync(handle)
                finally:
                    os.close(handle)
        self._unflushed.clear()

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
