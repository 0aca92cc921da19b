"""Works out from the journal and both copies what every blob is, whatever happened to them."""

from __future__ import annotations

import os

from micropython import const

from snail.saves import archive, layout, system
from snail.saves.archive import VERSION, Archive
from snail.saves.layout import INDEX_ENTRY, Header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from nvm import ByteArray

# Records rescued from the older copy must be held in RAM while a fold overwrites it.
_MOST_RESCUED = const(8192)


class Copy(Archive):
    """An archive in a file."""

    def __init__(self, path: str, start: int = layout.PADDING) -> None:
        super().__init__(lambda offset, size: layout.read(path, start + offset, size))
        self.path = path


class Survey:
    """The state of the saves. Taking one also clears a journal that is spent or not ours.

    A key's record is the first that is found in `inbox`, `recent`, `current` and `rescued`.
    """

    def __init__(self, nvm: ByteArray | None) -> None:
        self.nvm = nvm
        self.inbox: Copy | None = None
        self.recent: dict[bytes, bytes] = {}
        """The journal's records."""
        self.current: Copy | None = None
        self.rescued: dict[bytes, bytes] = {}
        """The older copy's records, for those that are damaged in the current one."""
        self.harmed = False
        """Whether a save may have been lost."""
        self.drops_cache = False
        """Whether `records` leaves out what apps have cached, since the saves need the room."""
        self.base = Header(bytes(nvm[: layout.HEADER]) if nvm else b"")
        """The journal's header, which is that of the copy that it builds on."""
        self.end = 0
        """Where the journal's records end, or 0 if there is no journal."""
        self.copies = [Copy(path) for path in layout.COPIES]
        self.newer = max(self.base.version, *[c.header.version for c in self.copies]) > VERSION
        """Whether a later release wrote the saves, so that they must be left alone."""
        if self.newer:
            return
        self._choose_copy()
        header = self.header()
        if not self.base.version:
            # With no journal to say which copy is current, any unsound one may have been.
            for copy in self.copies:
                passed_over = copy.header.generation > header.generation
                self.harmed |= passed_over if copy.header.version else any(copy.header.data)
        elif header.absorbed != self.base.stamp or self.harmed:
            self.harmed |= self.base.generation > 0 and self.base.data != header.data
            self.end = max(layout.JOURNAL, self._used_nvm())
            self.recent = self._read_journal()
            return
        # The journal has been folded. What a cut erase leaves of it can look sound, yet be stale.
        if layout.can_append():
            self._restart_journal()
        elif self.base.version:
            self.rewrite_journal(b"")

    def _restart_journal(self) -> None:
        """The news that came with the copy goes in before the header that makes it count."""
        header = self.header()
        after = self.current.read(header.size, 5) if self.current else b""
        if self.nvm and after[:-1] == header.data[-4:]:
            self.rewrite_journal(b"\xff" * layout.HEADER + after[-1:] + b"\xff")
            self.nvm[: layout.HEADER] = header.data
            self.base = header
        else:
            self.rewrite_journal(self.empty_journal())

    def _read_journal(self) -> dict[bytes, bytes]:
        if not self.nvm:
            return {}
        # An ESP32 fetches all of nvm for every slice, so it is read only once.
        journal = self.nvm if layout.can_append() else self.nvm[: self.end]
        return dict(system.collecting(archive.walk_journal(journal), every=16))

    def _choose_copy(self) -> None:
        """Take the newest copy that is whole, or was and has little damage; else what is left."""
        for copy in sorted(self.copies, key=lambda copy: -copy.header.generation):
            if copy.check():
                was_whole = copy.header.data == self.base.data
                if copy.damaged_size <= (_MOST_RESCUED if was_whole else 0):
                    self.current = copy
                    break
                # A first fold that was cut short holds nothing that the journal lacks.
                if self.base.data != layout.NO_COPY or copy.header.absorbed != self.base.stamp:
                    self.current = self.current or copy
        if self.current and self.current.damaged_size:
            self.harmed = True
            self._rescue(self.current)

    def _rescue(self, current: Copy) -> None:
        older, hashes, room = self.spare(), current.damaged_hashes(), _MOST_RESCUED
        older.check()
        for key, record in older.records():
            if key[1:5] in hashes and room > 0 and not current.record(key):
                self.rescued[key] = record
                room -= len(record)

    def header(self) -> Header:
        """The current copy's."""
        return self.current.header if self.current else Header(layout.NO_COPY)

    def spare(self) -> Copy:
        """The copy that the next fold overwrites."""
        return self.copies[self.current is self.copies[0]]

    def capacity(self) -> int:
        if self.current:
            is_large = self.current.header.size > layout.SMALL_CAPACITY
            return layout.CAPACITY if is_large else layout.capacity()
        cluster_size, _, clusters = os.statvfs(system.mount_point())[:3]
        return layout.capacity_on(cluster_size * clusters)

    def stored(self, key: bytes) -> bytes:
        """The key's record on the drive, or b""."""
        return (self.current and self.current.record(key)) or self.rescued.get(key, b"")

    def record(self, key: bytes) -> bytes:
        return self.recent.get(key) or self.stored(key)

    def records(self) -> Iterator[tuple[bytes, bytes]]:
        """The key and record of every blob, with those that changed last at the end."""
        if self.drops_cache:
            return (it for it in self._all_records() if not archive.is_cached(it[0]))
        return self._all_records()

    def _all_records(self) -> Iterator[tuple[bytes, bytes]]:
        inbox, recent = self.inbox, self.recent
        replaced_apps = set()
        for key, _ in inbox.records() if inbox else ():
            if key.endswith(archive.EVERY_ENTRY.encode() + b"\xfc"):
                replaced_apps.add(_entry_prefix(key))
        for source in self.current.records() if self.current else (), self.rescued.items():
            for key, record in source:
                if key not in recent and not (inbox and _replaces(inbox, replaced_apps, key)):
                    yield key, record
        for key in sorted(recent):
            record = recent[key]
            if not (
                archive.is_erasure(key, record) or inbox and _replaces(inbox, replaced_apps, key)
            ):
                yield key, record
        for key, record in inbox.records() if inbox else ():
            if not archive.is_erasure(key, record):
                yield key, record

    def fits(self) -> bool:
        """Whether a copy can hold every save. If it cannot also hold the caches, they go."""
        capacity = self.capacity()
        # A bound that needs no reading is usually enough.
        added = sum(INDEX_ENTRY + len(record) for record in self.recent.values())
        if (
            not (self.inbox or self.rescued)
            and layout.HEADER + self.header().size + added <= capacity
        ):
            return True
        room, cached = capacity - layout.HEADER, 0
        for key, record in self._all_records():
            if archive.is_cached(key):
                cached += INDEX_ENTRY + len(record)
            else:
                room -= INDEX_ENTRY + len(record)
        self.drops_cache = cached > room
        return room >= 0

    def _used_nvm(self) -> int:
        """Where the blank end of nvm starts. A busy heap may have no gap for the whole of it."""
        if self.nvm:
            for at in range((len(self.nvm) - 1) // 512 * 512, -1, -512):
                used = len(bytes(self.nvm[at : at + 512]).rstrip(b"\xff"))
                if used:
                    return at + used
        return 0

    def empty_journal(self) -> bytes:
        return self.header().data + b"\xff\xff"

    def rewrite_journal(self, journal: bytes) -> None:
        if not self.nvm:
            return
        size = max(len(journal), self._used_nvm())
        try:
            contents = bytearray(size)
        except MemoryError:
            if self.end:
                raise
            # A spent journal stays void while its header does, so its records can go bit by bit.
            # Each piece takes an erase of its own.
            _blank(self.nvm, layout.JOURNAL, size)
            contents = bytearray(max(len(journal), layout.JOURNAL))
        _blank(contents, 0, len(contents))
        contents[: len(journal)] = journal
        self.nvm[: len(contents)] = contents
        self.base = Header(journal)
        self.end = len(journal)


def _blank(memory: ByteArray | bytearray, start: int, end: int) -> None:
    for at in range(start, end, 512):
        size = min(512, end - at)
        memory[at : at + size] = b"\xff" * size


def _entry_prefix(key: bytes) -> bytes:
    """The app's name and the slash, if the key is that of an entry; else b""."""
    return key[5 : key.find(b"/", 5) + 1]


def _replaces(inbox: Copy, replaced_apps: set[bytes], key: bytes) -> bool:
    return _entry_prefix(key) in replaced_apps or bool(inbox.record(key))
