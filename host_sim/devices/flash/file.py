"""An open file, which reads and writes the same blocks in the same order as FatFs."""

import errno
import io
from typing import Any

from host_sim.devices.flash.disk import BLOCK, error
from host_sim.devices.flash.folder import Entry, Folder
from host_sim.devices.flash.table import Table


class File(io.RawIOBase):
    """Whole blocks go straight to the disk and parts go through its window."""

    def __init__(self, table: Table, folder: Folder, entry: Entry, mode: str) -> None:
        self._table = table
        self._disk = table.disk
        self._folder = folder
        self._entry = entry
        self._reads = "r" in mode or "+" in mode
        self._writes = "r" not in mode or "+" in mode
        self._clusters = [entry.cluster] if entry.cluster else []
        self._size = entry.size
        self._position = 0
        self._modified = "r" not in mode and not entry.cluster
        if not self._writes:
            # CircuitPython maps the whole chain at once, for fast seeking.
            self._clusters = table.map(entry.cluster)
        if "a" in mode:
            self.seek(self._size)

    def readable(self) -> bool:
        return self._reads

    def writable(self) -> bool:
        return self._writes

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0, /) -> int:
        """Past the end, a file open for writing grows, and keeps what its new clusters held."""
        position = max(0, offset + (0, self._position, self._size)[whence])
        if position > self._size and self._writes:
            self._block(position - 1, grow=True)
            self._size = min(position, len(self._clusters) * self._table.cluster_size)
            self._modified = True
        self._position = min(position, self._size)
        return self._position

    def read(self, size: int | None = -1, /) -> bytes:
        self._require(self._reads)
        end = self._size if size is None or size < 0 else min(self._size, self._position + size)
        data = bytearray()
        while self._position < end:
            block = self._block(self._position, grow=False)
            assert block is not None
            at, count = self._position % BLOCK, self._whole_blocks(end - self._position)
            if count:
                part = self._disk.read(block, count)
            else:
                part = self._disk.view(block)[at : at + end - self._position]
            data += part
            self._position += len(part)
        return bytes(data)

    def readinto(self, buffer: Any, /) -> int:
        view = memoryview(buffer).cast("B")
        data = self.read(len(view))
        view[: len(data)] = data
        return len(data)

    def readline(self, size: int | None = -1, /) -> bytes:
        limit = self._size if size is None or size < 0 else size
        line = b""
        while not line.endswith(b"\n") and (part := self.read(min(BLOCK, limit - len(line)))):
            head, newline, rest = part.partition(b"\n")
            line += head + newline
            self._position -= len(rest)
        return line

    def write(self, buffer: Any, /) -> int:
        self._require(self._writes)
        # CircuitPython takes text for a binary file too.
        data = memoryview(buffer.encode() if isinstance(buffer, str) else buffer).cast("B")
        self._modified = True
        done = 0
        while done < len(data):
            block = self._block(self._position, grow=True)
            if block is None:
                raise error(errno.ENOSPC)
            at, count = self._position % BLOCK, self._whole_blocks(len(data) - done)
            part = data[done : done + (count * BLOCK or BLOCK - at)]
            if count:
                self._disk.write(block, part)
            else:
                window = self._disk.edit(block, blank=not at and self._position >= self._size)
                window[at : at + len(part)] = part
            done += len(part)
            self._position += len(part)
            self._size = max(self._size, self._position)
        return done

    def flush(self) -> None:
        """Rewrites the folder entry after any write, even if nothing in the entry has changed."""
        if self._modified and self._disk.alive:
            self._modified = False
            self._folder.update(self._entry, self._clusters[0] if self._clusters else 0, self._size)
            self._disk.sync()

    def _require(self, allowed: bool) -> None:
        if self.closed:
            raise error(errno.EINVAL)
        if not allowed:
            raise error(errno.EACCES)

    def _whole_blocks(self, length: int) -> int:
        """How many whole blocks of `length` bytes lie between here and the cluster's end."""
        if self._position % BLOCK:
            return 0
        cluster_size = self._table.cluster_size
        return min(length, cluster_size - self._position % cluster_size) // BLOCK

    def _block(self, position: int, *, grow: bool) -> int | None:
        index, offset = divmod(position, self._table.cluster_size)
        while len(self._clusters) <= index:
            cluster = self._table.follow(self._clusters[-1] if self._clusters else 0, grow=grow)
            if cluster is None:
                return None
            self._clusters.append(cluster)
        return self._table.blocks(self._clusters[index])[offset // BLOCK]
