"""For a PC that sees only the drive's files: read the saves out of them, and make an inbox."""

from __future__ import annotations

from snail.saves import archive, layout


def read_archive(data: bytes) -> dict[str, str]:
    """The blobs of an inbox, or of a copy without its first padding. ValueError unless whole."""
    header = archive.Header(data)
    if header.version > archive.VERSION:
        raise ValueError("the saves are from a newer Snailbox")
    found = header.version and archive.check(header, lambda at, size: data[at : at + size])
    if not found or found[1]:
        raise ValueError("the save file is damaged")
    return {
        archive.name_of(key): archive.blob_of(key, data[offset : offset + size]).decode()
        for key, (size, _, offset) in sorted(found[0].items())
    }


def read_copies(files: list[bytes]) -> tuple[archive.Header, dict[str, str]]:
    """The header and blobs of the newest whole copy, given the contents of those that exist."""
    archives = [file[layout.PADDING :] for file in files]
    headers = [(archive.Header(data), data) for data in archives]
    # A newer format comes first, so that it is reported instead of passed over.
    headers.sort(key=lambda pair: (pair[0].version, pair[0].generation), reverse=True)
    for header, data in headers:
        try:
            return header, read_archive(data)
        except ValueError:
            if header.version > archive.VERSION:
                raise
    raise ValueError("there is no whole save file")


def make_inbox(blobs: dict[str, str], nonce: int) -> bytes:
    """An inbox that sets these blobs; "" erases one.

    A board takes an inbox in once, so `nonce`, of 32 bits, must differ from one to the next.
    """
    records = {}
    for name, blob in blobs.items():
        if len(blob.encode()) > layout.LARGEST_BLOB:
            raise ValueError("the save of %s is over 1024 bytes" % name)
        key = layout.key_of(name)
        records[key] = layout.encode(key, blob.encode())
    keys = sorted(records)
    entries = [(key, len(records[key]), archive.checksum_of(key, records[key])) for key in keys]
    return archive.front(entries, nonce, 0, 0) + b"".join(records[key] for key in keys)


def room_needed(drive_size: int, cluster_size: int = 512) -> int:
    """The free bytes that a board needs to make its save files, on a drive of this many bytes."""
    copy = layout.capacity_on(drive_size) + 2 * layout.PADDING
    return layout.PADDING + 4 * cluster_size + 2 * (copy + 2 * cluster_size)
