"""Reads journals, and reads and writes archives: the contents of a copy or of the inbox.

An archive is a header, an index and records. Its records are read a few at a time, so that any
number of them fits in RAM. Nothing here touches a board, so a PC can use it.
"""

from __future__ import annotations

import struct
from binascii import crc32

from micropython import const

from snail.saves import layout
from snail.saves.layout import HEADER, INDEX_ENTRY, INDEX_FORMAT, Header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from nvm import ByteArray

VERSION = 1
# An empty record in an inbox, named for an app and this, erases all of that app's entries.
EVERY_ENTRY = "/^"

_SHORT = const(96)  # longer than most records
_LONGEST_RECORD = 1024 + layout.LARGEST_BLOB + 11
_CHUNK = const(512)  # read at once; a busy heap has only small gaps
_FARTHEST = 1 << 24  # no archive is this long, and a board cannot seek much further


def is_cached(key: bytes) -> bool:
    """Whether a record is part of an app's cache. Its name then ends in "/^" and a digit."""
    return key[-4:-2] == b"/^" and key[-2:-1].isdigit()


class Archive:
    """`read` takes an offset from the header and a size. Until `check`, it has no records."""

    def __init__(self, read: Callable[[int, int], bytes]) -> None:
        self.read = read
        self.header = Header(read(0, HEADER))
        self._index = b""
        self._damaged: set[int] = set()  # places in the index
        self.damaged_size = 0

    def check(self) -> bool:
        """Find the damaged records. False if there is no sound header and index to go by."""
        header = self.header
        if header.version != VERSION:
            return False
        index = self.read(HEADER, header.index_size)
        if crc32(index) != header.index_checksum or len(index) % INDEX_ENTRY:
            return False
        self._index = index
        self.damaged_size = 0
        for at, size, record in self._walk():
            blob_at = record.find(b"\xfc", 5) + 5
            checksum = crc32(record[blob_at:-1], crc32(record[: blob_at - 4])).to_bytes(4, "big")
            # The index is asked too: if the writing was cut short, an older record may lie here.
            if not (
                record.startswith(checksum, blob_at - 4)
                and index.startswith(record[1:5] + checksum, at)
                and record.endswith(b"\xfd")
                and blob_at > 5
            ):
                self._damaged.add(at)
                self.damaged_size += max(1, size)
        return True

    def damaged_hashes(self) -> set[bytes]:
        return {self._index[at : at + 4] for at in self._damaged}

    def records(self) -> Iterator[tuple[bytes, bytes]]:
        """The key and the whole of each sound record."""
        for at, size, record in self._walk():
            if at not in self._damaged:
                if len(record) != size:
                    raise OSError("a save file can no longer be read")
                yield key_in(record), record

    def record(self, key: bytes) -> bytes:
        """The key's sound record, or b""."""
        at = self._index.find(key[1:5])
        while at >= 0:
            if at % INDEX_ENTRY == 0 and at not in self._damaged:
                record = self.read(*self._extent(at))
                if record.startswith(key):
                    return record
            at = self._index.find(key[1:5], at + 1)
        return b""

    def _extent(self, at: int) -> tuple[int, int]:
        """The offset and size of the record at a place in the index. It ends at the next one."""
        index = self._index
        if at + INDEX_ENTRY < len(index):
            start, _, end = struct.unpack_from(">I8sI", index, at + 8)
        else:
            start, end = struct.unpack_from(">I", index, at + 8)[0], self.header.size
        return start, end - start

    def _walk(self) -> Iterator[tuple[int, int, bytes]]:
        """Each place in the index, the size that its record should have, and what lies there."""
        chunk, chunk_start = b"", 0
        for at in range(0, len(self._index), INDEX_ENTRY):
            start, size = self._extent(at)
            if not (0 < size <= _LONGEST_RECORD and start < _FARTHEST):
                yield at, size, b""
                continue
            if start < chunk_start or start + size > chunk_start + len(chunk):
                chunk, chunk_start = self.read(start, max(size, _CHUNK)), start
            start -= chunk_start
            record = chunk[start : start + size]
            yield at, size, record if len(record) == size else b""


def header_and_index(
    records: Iterable[tuple[bytes, bytes]], generation: int, absorbed: int, inbox: int
) -> bytes:
    """What goes before these records, which are given as `Archive.records` gives them."""
    index = bytearray()
    size = 0
    for key, record in records:
        index.extend(struct.pack(INDEX_FORMAT, key[1:5], checksum_of(key, record), size))
        size += len(record)
    # Only now is it known where the records start.
    start = HEADER + len(index)
    for at in range(8, len(index), INDEX_ENTRY):
        struct.pack_into(">I", index, at, start + struct.unpack_from(">I", index, at)[0])
    fields = generation, absorbed, inbox, start + size, len(index), crc32(index)
    header = struct.pack(layout.HEADER_FORMAT, b"SNAIL", VERSION, *fields)
    return header + struct.pack(">I", crc32(header)) + index


def journal_records(journal: bytes) -> dict[bytes, bytes]:
    """The last sound record of each key."""
    return dict(walk_journal(journal))


def walk_journal(journal: bytes | bytearray | ByteArray) -> Iterator[tuple[bytes, bytes]]:
    """The key and the whole of each sound record. Whatever lies between them is passed over.

    Only short slices are taken, so `nvm` itself can be read when the heap has no gap for a copy.
    """
    at = layout.JOURNAL
    while at < len(journal):
        piece = bytes(journal[at : at + _SHORT])
        if piece[0] != 0xFE:
            at += (piece + b"\xfe").find(b"\xfe")
            continue
        record, size = _first_record(piece), _SHORT
        while not record and size < min(_LONGEST_RECORD, len(journal) - at):
            size += size // 2
            record = _first_record(bytes(journal[at : at + size]))
        if record:
            yield key_in(record), record
        at += len(record) or 1


def _first_record(data: bytes) -> bytes:
    """The record that the data starts with, or b"" unless it is whole and sound."""
    key = key_in(data)
    record = data[: data.find(b"\xfd", len(key) + 4) + 1]
    return record if key and record == layout.encode(key, blob_of(key, record)) else b""


def key_in(record: bytes) -> bytes:
    return record[: record.find(b"\xfc", 5) + 1]


def name_of(key: bytes) -> str:
    return layout.text(key[5:-1])


def checksum_of(key: bytes, record: bytes) -> bytes:
    return record[len(key) : len(key) + 4]


def blob_of(key: bytes, record: bytes) -> bytes:
    return record[len(key) + 4 : -1]


def is_erasure(key: bytes, record: bytes) -> bool:
    """Whether a record's blob is empty."""
    return len(record) <= len(key) + 5
