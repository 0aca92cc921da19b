"""A FAT folder: the entries in its 32-byte slots, and how they are added, changed and removed."""

import errno
import functools
import struct
from collections.abc import Iterator
from typing import NamedTuple

from host_sim.devices.flash import names
from host_sim.devices.flash.disk import BLOCK, error
from host_sim.devices.flash.table import Table

READ_ONLY, FOLDER, FILE = 0x01, 0x10, 0x20
# Every entry is dated 2000-01-01, where a board's clock starts, so that images are repeatable.
TIMESTAMP = 946684800
_DATE = (2000 - 1980) << 9 | 1 << 5 | 1

_SLOT = struct.Struct("<11sBB3xH6xHHI")
_EXTENT = struct.Struct("<HI")
_EXTENT_AT = 26
_LABEL = 0x08
_DELETED = 0xE5

Place = tuple[int, int]  # a slot's block, and its offset there
Slot = tuple[Place, bytes]


class Entry(NamedTuple):
    name: str
    short: bytes
    attributes: int
    cluster: int
    size: int
    places: list[Place]

    @property
    def is_folder(self) -> bool:
        return bool(self.attributes & FOLDER)


class _Listing(NamedTuple):
    """The entries that end in one block of a folder."""

    entries: list[Entry]
    by_name: dict[str, Entry]
    """The first entry of each name, by that name in upper case."""
    unfinished: tuple[Slot, ...]
    """The slots of a long name whose entry is in the next block."""
    is_last: bool


def _slots_in(block: int, data: bytes) -> list[Slot]:
    return [((block, at), data[at : at + _SLOT.size]) for at in range(0, BLOCK, _SLOT.size)]


# Every import looks through the same few folders, and reading them was a third of a boot.
@functools.lru_cache(maxsize=1024)
def _listing(block: int, data: bytes, long_name: tuple[Slot, ...]) -> _Listing:
    entries, is_last = [], False
    for place, slot in _slots_in(block, data):
        if is_last := not slot[0]:
            break
        if slot[0] != _DELETED and slot[11] & 0x3F == names.LONG_NAME:
            long_name += ((place, slot),)
            continue
        if slot[0] not in (_DELETED, ord(".")) and not slot[11] & _LABEL:
            name = names.decode(tuple(part for _, part in long_name), slot)
            cluster, size = _EXTENT.unpack_from(slot, _EXTENT_AT)
            places = [*(at for at, _ in long_name), place]
            entries.append(Entry(name, slot[:11], slot[11], cluster, size, places))
        long_name = ()
    return _Listing(entries, {it.name.upper(): it for it in reversed(entries)}, long_name, is_last)


class Folder:
    """The folder that starts at a cluster; 0 stands for the root."""

    def __init__(self, table: Table, cluster: int = 0) -> None:
        self._table = table
        self._disk = table.disk
        self.cluster = cluster

    def __iter__(self) -> Iterator[Entry]:
        for listing in self._listings():
            yield from listing.entries

    def find(self, name: str) -> Entry | None:
        name = name.upper()
        return next((it.by_name[name] for it in self._listings() if name in it.by_name), None)

    def add(self, name: str, attributes: int, cluster: int = 0, size: int = 0) -> Entry:
        slots, short, case = names.encode(name, (entry.short for entry in self))
        slots.append(_SLOT.pack(short, attributes, case, _DATE, _DATE, cluster, size))
        places = self._free_places(len(slots))
        for (block, at), slot in zip(places, slots, strict=True):
            self._disk.edit(block)[at : at + _SLOT.size] = slot
        return Entry(name, short, attributes, cluster, size, places)

    def add_folder(self, name: str) -> Entry:
        cluster = self._new_cluster(after=0)
        Folder(self._table, cluster).set_parent(self)
        try:
            return self.add(name, FOLDER, cluster)
        except OSError:
            self._table.release(cluster)
            raise

    def set_parent(self, parent: "Folder") -> None:
        window = self._disk.edit(self._table.blocks(self.cluster).start)
        for at, dots, cluster in (0, b".", self.cluster), (_SLOT.size, b"..", parent.cluster):
            _SLOT.pack_into(window, at, dots.ljust(11), FOLDER, 0, _DATE, _DATE, cluster, 0)

    def update(self, entry: Entry, cluster: int, size: int) -> None:
        block, at = entry.places[-1]
        _EXTENT.pack_into(self._disk.edit(block), at + _EXTENT_AT, cluster, size)

    def remove(self, entry: Entry) -> None:
        for block, at in entry.places:
            self._disk.edit(block)[at] = _DELETED

    def _blocks(self) -> Iterator[tuple[int, bytes]]:
        table = self._table
        if self.cluster and self.cluster not in table.clusters:
            raise error(errno.EIO)
        runs = map(table.blocks, table.chain(self.cluster)) if self.cluster else [table.root]
        for run in runs:
            for block in run:
                yield block, bytes(self._disk.view(block))

    def _slots(self) -> Iterator[Slot]:
        for block, data in self._blocks():
            yield from _slots_in(block, data)

    def _listings(self) -> Iterator[_Listing]:
        unfinished: tuple[Slot, ...] = ()
        for block, data in self._blocks():
            yield (listing := _listing(block, data, unfinished))
            if listing.is_last:
                return
            unfinished = listing.unfinished

    def _free_places(self, count: int) -> list[Place]:
        while True:
            places: list[Place] = []
            for place, slot in self._slots():
                places = [*places, place] if slot[0] in (0, _DELETED) else []
                if len(places) == count:
                    return places
            if not self.cluster:
                raise error(errno.EACCES)
            *_, last = self._table.chain(self.cluster)
            self._new_cluster(after=last)

    def _new_cluster(self, after: int) -> int:
        cluster = self._table.follow(after, grow=True)
        if cluster is None:
            raise error(errno.EACCES)
        first = self._table.blocks(cluster).start
        self._disk.edit(first, blank=True)
        self._disk.write(first, bytes(self._table.cluster_size))
        return cluster
