"""Work out from the journal and both copies what every blob is, whatever befell them."""

from __future__ import annotations

from snail.saves import archive, layout, read
from snail.saves.archive import VERSION, Header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.saves.archive import Place

# Records rescued from the older copy must be held in RAM while a fold overwrites it.
_MOST_RESCUED = 8192


class Copy:
    """An archive in a file."""

    def __init__(self, path: str, start: int = layout.PADDING) -> None:
        self.path = path
        self._start = start
        self.header = Header(self.read(0, layout.HEADER))
        self.places: dict[bytes, Place] = {}
        self.damaged: list[tuple[bytes, int]] = []

    def read(self, offset: int, size: int) -> bytes:
        return read(self.path, self._start + offset, size)

    def check(self) -> bool:
        """Fill `places` and `damaged`. False if there is no sound header and index to go by."""
        found = self.header.version == VERSION and archive.check(self.header, self.read)
        if found:
            self.places, self.damaged = found
        return bool(found)

    def record(self, key: bytes) -> bytes:
        size, _, offset = self.places[key]
        return self.read(offset, size)


class Survey:
    """The state of the saves. Taking one also restarts a journal that is spent or not ours.

    A blob is in `recent`, as a record, or else in the copy that `stored` gives for its key.
    """

    def __init__(self, nvm: Any) -> None:
        self.nvm = nvm
        self.recent: dict[bytes, bytes] = {}
        self.stored: dict[bytes, Copy] = {}
        self.current: Copy | None = None
        self.harmed = False  # whether a save may have been lost
        self.end = 0
        journal = bytes(nvm[:]) if nvm else b""
        self.base = Header(journal)
        self.copies = [Copy(path) for path in layout.COPIES]
        self.newer = max(self.base.version, *[c.header.version for c in self.copies]) > VERSION
        if self.newer:
            return
        self._choose()
        header = self.current.header if self.current else Header(layout.NO_COPY)
        if not self.base.version:
            # With no journal to say which copy is current, any unsound one may have been.
            for copy in self.copies:
                passed_over = copy.header.generation > header.generation
                self.harmed |= passed_over if copy.header.version else any(copy.header.data)
        elif header.absorbed != self.base.stamp or self.harmed:
            self.harmed |= self.base.generation > 0 and self.base.data != header.data
            self.recent = archive.journal_records(journal)
            self.end = max(layout.JOURNAL, len(journal.rstrip(b"\xff")))
            return
        # What a cut erase leaves of a folded journal can look sound, yet be out of date.
        if nvm:
            self.base = header
            self.rewrite_journal(header.data + b"\xff\xff")

    def _choose(self) -> None:
        """Take the newest copy that is whole, or was and has little damage; else what is left."""
        newest_first = sorted(self.copies, key=lambda copy: -copy.header.generation)
        for copy in newest_first:
            if copy.check():
                was_whole = copy.header.data == self.base.data
                lost = sum(size for _, size in copy.damaged)
                if not copy.damaged or was_whole and lost <= _MOST_RESCUED:
                    self.current = copy
                    break
                # A first fold that was cut short holds nothing that the journal lacks.
                if self.base.generation or copy.header.absorbed != self.base.stamp:
                    self.current = self.current or copy
        current = self.current
        if not current:
            return
        self.stored = dict.fromkeys(current.places, current)
        self.harmed = bool(current.damaged)
        other = self.spare()
        if self.harmed and other.check():
            room = _MOST_RESCUED
            hashes = [hashed for hashed, _ in current.damaged]
            for key, place in other.places.items():
                if key[1:5] in hashes and key not in self.stored and room > 0:
                    self.stored[key] = other
                    room -= place[0]

    def spare(self) -> Copy:
        """The copy that the next fold overwrites."""
        return self.copies[self.current is self.copies[0]]

    def record(self, key: bytes) -> bytes:
        return self.recent.get(key) or (self.stored[key].record(key) if key in self.stored else b"")

    def entries(self) -> list[tuple[bytes, int, bytes]]:
        """The key, record size and checksum of every blob that is not empty."""
        found = {key: copy.places[key][:2] for key, copy in self.stored.items()}
        for key, record in self.recent.items():
            found[key] = len(record), archive.checksum_of(key, record)
        return sorted((key, size, crc) for key, (size, crc) in found.items() if size > len(key) + 5)

    def fits(self) -> bool:
        """Whether a copy can hold it all."""
        size = sum(layout.INDEX_ENTRY + entry[1] for entry in self.entries())
        return layout.HEADER + size <= layout.CAPACITY

    def view(self) -> tuple[str, bytes, bytes]:
        """What `Store` needs to go on alone."""
        if self.current:
            return self.current.path, self.current.header.data, self.base.data
        return "", layout.NO_COPY, self.base.data

    def rewrite_journal(self, journal: bytes) -> None:
        self.nvm[:] = journal + b"\xff" * (len(self.nvm) - len(journal))
        self.end = len(journal)
