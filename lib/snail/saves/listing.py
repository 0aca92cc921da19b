"""Reads all of an app's entries in the usual case, which spares it the 12 KB of `upkeep`."""

from __future__ import annotations

import gc
import struct
from binascii import crc32

from snail.saves import layout
from snail.saves.layout import HEADER, INDEX_ENTRY, PADDING, Header


def blobs_under(
    prefix: str, journal: bytes, path: str, header: Header
) -> list[tuple[str, str]] | None:
    """What `Store.load_all` gives, from the journal and the copy. None if the copy is damaged."""
    wanted = prefix.encode().lower()
    found: dict[str, str] = {}

    def take(area: bytes, key: bytes) -> None:
        name = layout.text(key[5 + len(wanted) : -1])
        # A caret and a digit name a part of the app's cache.
        if name not in found and not (name[:1] == "^" and name[1:].isdigit()):
            blob = layout.find(area, key)
            if blob is not None:
                found[name] = layout.text(blob)
                if len(found) % 48 == 24:  # or what is kept would lie all over the heap
                    gc.collect()

    at = journal.find(wanted, layout.JOURNAL)
    while at >= 0:
        key = journal[at - 5 : journal.find(b"\xfc", at) + 1]  # empty if a cut tore it
        if key[:1] == b"\xfe":
            take(journal, key)
        at = journal.find(wanted, at + 1)
    if header.index_size:
        with open(path, "rb") as file:
            file.seek(PADDING + HEADER)
            index = file.read(header.index_size)
            if crc32(index) != header.index_checksum:
                return None
            # The records follow the index, and each ends where the next one starts.
            start = HEADER + len(index)
            for at in range(INDEX_ENTRY, len(index) + 1, INDEX_ENTRY):
                end = struct.unpack_from(">I", index, at + 8)[0] if at < len(index) else header.size
                record, start = file.read(end - start), end
                key = record[: record.find(b"\xfc", 5) + 1]
                sound = layout.encode(key, record[len(key) + 4 : -1])
                checksum = index[at - 8 : at - 4]
                if not (key and record == sound and record.startswith(checksum, len(key))):
                    return None
                if key.startswith(wanted, 5):
                    take(record, key)
    return [pair for pair in found.items() if pair[1]]
