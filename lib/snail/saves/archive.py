"""Encode and decode headers, journals and archives: the contents of a copy or of the inbox.

An archive is a header, an index and records. Nothing here touches a board, so a PC can use it.
"""

from __future__ import annotations

import struct
from binascii import crc32

from snail.saves import layout
from snail.saves.layout import HEADER, INDEX_ENTRY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Place = tuple[int, bytes, int]  # a record's size, checksum and offset

VERSION = 1
_FIELDS = ">5sBIIIIHI"
_ENTRY = ">4s4sI"


class Header:
    """A header's fields. `version` is 0, and the rest mean nothing, unless its checksum holds."""

    def __init__(self, data: bytes) -> None:
        self.data = data = data[:HEADER]
        fields = struct.unpack(_FIELDS + "I", data + bytes(HEADER - len(data)))
        self.generation: int = fields[2]
        self.absorbed: int = fields[3]
        self.inbox: int = fields[4]
        self.size: int = fields[5]
        self.index_size: int = fields[6]
        self.index_crc: int = fields[7]
        self.stamp: int = fields[8]
        sound = fields[0] == b"SNAIL" and crc32(data[:-4]) == self.stamp
        self.version: int = fields[1] if sound else 0


def front(
    entries: list[tuple[bytes, int, bytes]], generation: int, absorbed: int, inbox: int
) -> bytes:
    """The header and index that go before records with these keys, sizes and checksums."""
    index = b""
    offset = HEADER + INDEX_ENTRY * len(entries)
    for key, size, checksum in entries:
        index += struct.pack(_ENTRY, key[1:5], checksum, offset)
        offset += size
    head = struct.pack(
        _FIELDS, b"SNAIL", VERSION, generation, absorbed, inbox, offset, len(index), crc32(index)
    )
    return head + struct.pack(">I", crc32(head)) + index


def check(
    header: Header, read: Callable[[int, int], bytes]
) -> tuple[dict[bytes, Place], list[tuple[bytes, int]]] | None:
    """An archive's sound records by key, and the hash and size of each damaged one.

    `read` takes an offset from the header and a size. None means that the index is damaged.
    """
    index = read(HEADER, header.index_size)
    if crc32(index) != header.index_crc or len(index) % INDEX_ENTRY:
        return None
    places, damaged = {}, []
    end = header.size
    for at in range(len(index) - INDEX_ENTRY, -1, -INDEX_ENTRY):
        hashed, checksum, offset = struct.unpack_from(_ENTRY, index, at)
        record = read(offset, max(0, end - offset))
        key = key_at(record, 0)
        # A sound record of an earlier generation may lie here, if the writing was cut short.
        if key and checksum_of(key, record) == checksum:
            places[key] = len(record), checksum, offset
        else:
            damaged.append((hashed, end - offset))
        end = offset
    return places, damaged


def key_at(area: bytes, at: int) -> bytes | None:
    """The key of the record that starts here, if it is sound."""
    key = area[at : area.find(b"\xfc", at + 5) + 1]
    start = at + len(key) + 4
    blob = area[start : area.find(b"\xfd", start)]
    return key if key and area.startswith(layout.encode(key, blob), at) else None


def journal_records(journal: bytes) -> dict[bytes, bytes]:
    """The last sound record of each key. Whatever lies between sound records is passed over."""
    records = {}
    at = journal.find(b"\xfe", layout.JOURNAL)
    while at >= 0:
        end = at + 1
        key = key_at(journal, at)
        if key:
            end = journal.find(b"\xfd", at + len(key) + 4) + 1
            records[key] = journal[at:end]
        at = journal.find(b"\xfe", end)
    return records


def name_of(key: bytes) -> str:
    return key[5:-1].decode()


def checksum_of(key: bytes, record: bytes) -> bytes:
    return record[len(key) : len(key) + 4]


def blob_of(key: bytes, record: bytes) -> bytes:
    return record[len(key) + 4 : -1]
