"""A mounted FAT volume: operations on paths, with the errors that CircuitPython gives."""

import errno
from collections.abc import Iterator

from host_sim.devices.flash import names
from host_sim.devices.flash.disk import Disk, error
from host_sim.devices.flash.file import File
from host_sim.devices.flash.folder import FILE, FOLDER, READ_ONLY, TIMESTAMP, Entry, Folder
from host_sim.devices.flash.table import Table

_ROOT = Entry("", b"", FOLDER, 0, 0, [])
_DEEPEST = 32  # stops a walk where damage has made a folder its own ancestor


class Volume:
    """Knows nothing of who may write; `Flash` decides that."""

    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self._table = Table(disk)

    def open(self, path: str, mode: str) -> File:
        folder, name, entry = self._locate(path)
        if entry is None:
            if "r" in mode:
                raise error(errno.ENOENT, path)
            entry = folder.add(name, FILE)
        elif "x" in mode:
            raise error(errno.EEXIST, path)
        elif entry.is_folder:
            raise error(errno.ENOENT if "r" in mode else errno.EACCES, path)
        elif entry.attributes & READ_ONLY and ("r" not in mode or "+" in mode):
            raise error(errno.EACCES, path)
        elif "w" in mode:
            folder.update(entry, 0, 0)
            if entry.cluster:
                self._table.release(entry.cluster)
                self._table.last_allocated = entry.cluster - 1
                self.disk.view(entry.places[-1][0])
            entry = entry._replace(cluster=0, size=0)
        return File(self._table, folder, entry, mode)

    def listdir(self, path: str) -> list[str]:
        _, entry = self._existing(path)
        if not entry.is_folder:
            raise error(errno.ENOENT, path)
        return [child.name for child in Folder(self._table, entry.cluster)]

    def stat(self, path: str) -> tuple[int, ...]:
        _, entry = self._existing(path)
        kind = 0x4000 if entry.is_folder else 0x8000
        return (kind, 0, 0, 0, 0, 0, entry.size, TIMESTAMP, TIMESTAMP, TIMESTAMP)

    def statvfs(self) -> tuple[int, ...]:
        size, free = self._table.cluster_size, self._table.count_free()
        return (size, size, len(self._table.clusters), free, free, 0, 0, 0, 0, 255)

    def mkdir(self, path: str) -> None:
        folder, name, entry = self._locate(path)
        if entry:
            raise error(errno.EEXIST, path)
        folder.add_folder(name)
        self.disk.sync()

    def make_parents(self, path: str) -> None:
        folder = Folder(self._table)
        for name in names.split(path)[:-1]:
            entry = folder.find(name) or folder.add_folder(name)
            if not entry.is_folder:
                raise error(errno.ENOTDIR, path)
            folder = Folder(self._table, entry.cluster)

    def remove(self, path: str, *, is_folder: bool) -> None:
        folder, entry = self._existing(path)
        if entry.is_folder != is_folder:
            raise error(errno.ENOTDIR if is_folder else errno.EISDIR, path)
        if is_folder and (entry is _ROOT or self.listdir(path)):
            raise error(errno.EACCES, path)
        folder.remove(entry)
        self._table.release(entry.cluster)
        self.disk.sync()

    def rename(self, old: str, new: str) -> None:
        source, entry = self._existing(old)
        target, name, replaced = self._locate(new)
        inner, outer = names.split(new.upper()), names.split(old.upper())
        if entry is _ROOT or inner[:-1][: len(outer)] == outer:
            raise error(errno.EINVAL, new)
        if replaced and replaced != entry:
            self.remove(new, is_folder=False)
        target.add(name, entry.attributes, entry.cluster, entry.size)
        if entry.is_folder and target.cluster != source.cluster:
            Folder(self._table, entry.cluster).set_parent(target)
        source.remove(entry)
        self.disk.sync()

    def walk(self, cluster: int = 0, prefix: str = "") -> Iterator[tuple[str, File]]:
        """Every file's path, and the file open for reading."""
        folder = Folder(self._table, cluster)
        for entry in folder:
            if not entry.is_folder:
                yield prefix + entry.name, File(self._table, folder, entry, "r")
            elif entry.cluster in self._table.clusters and prefix.count("/") < _DEEPEST:
                yield from self.walk(entry.cluster, f"{prefix}{entry.name}/")

    def _locate(self, path: str) -> tuple[Folder, str, Entry | None]:
        """The folder that a path ends in, its last name, and that name's entry if it has one."""
        folder, name = Folder(self._table), ""
        entry: Entry | None = _ROOT
        for name in names.split(path):
            if entry is None or not entry.is_folder:
                raise error(errno.ENOENT, path)
            folder = Folder(self._table, entry.cluster)
            entry = folder.find(name)
        return folder, name, entry

    def _existing(self, path: str) -> tuple[Folder, Entry]:
        folder, _, entry = self._locate(path)
        if entry is None:
            raise error(errno.ENOENT, path)
        return folder, entry
