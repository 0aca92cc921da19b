"""For a PC that sees only the drive's files: read the saves out of them, and make an inbox.

Saves are passed around as a dict of blobs by name. An app's blob has the app's name, and each
entry of its lasting dict has a name that starts with the app's and a slash.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from snail.saves import archive, entries, layout
from snail.saves.layout import Header

LONGEST_NAME = 1024
"""In bytes. It is more than an app's name, a slash and the longest key of an entry."""
_MOST_RECORDS = 0xFFFF // layout.INDEX_ENTRY


class AppSaves(NamedTuple):
    blob: str
    entries: dict[str, str]
    """The JSON of each entry, by the key that the app uses."""


def read_archive(data: bytes) -> dict[str, str]:
    """The blobs of an inbox, or of a copy without its first padding. ValueError unless whole."""
    found = archive.Archive(lambda at, size: data[at : at + size])
    if found.header.version > archive.VERSION:
        raise ValueError("the saves are from a newer Snailbox")
    if not found.check() or found.damaged_size:
        raise ValueError("the save file is damaged")
    return _blobs(sorted(found.records()))


def read_journal(journal: bytes) -> dict[str, str]:
    """The blobs in a journal; "" is one that it erases."""
    return _blobs(archive.journal_records(journal).items())


def _blobs(records: Iterable[tuple[bytes, bytes]]) -> dict[str, str]:
    """What apps have cached is left out, and so reaches no backup."""
    return {
        archive.name_of(key): layout.text(archive.blob_of(key, record))
        for key, record in records
        if not archive.is_cached(key)
    }


def read_copies(files: list[bytes]) -> tuple[Header, dict[str, str]]:
    """The header and blobs of the newest whole copy, given the contents of those that exist."""
    archives = [file[layout.PADDING :] for file in files]
    headers = [(Header(data), data) for data in archives]
    # A newer format comes first, so that it is reported instead of passed over.
    headers.sort(key=lambda pair: (pair[0].version, pair[0].generation), reverse=True)
    for header, data in headers:
        try:
            return header, read_archive(data)
        except ValueError:
            if header.version > archive.VERSION:
                raise
    raise ValueError("there is no whole save file")


def make_inbox(blobs: Mapping[str, str], nonce: int) -> bytes:
    """An inbox that sets these blobs; "" erases one.

    A board takes an inbox in once, so `nonce`, of 32 bits, must differ from one to the next.
    """
    if len(blobs) > _MOST_RECORDS:
        raise ValueError(
            f"{len(blobs):,} saves are more than the {_MOST_RECORDS:,} that can be sent"
        )
    records = {}
    for name, blob in blobs.items():
        if len(blob.encode()) > layout.LARGEST_BLOB:
            raise ValueError(f"the save of {name} is over 1024 bytes")
        if len(name.encode()) > LONGEST_NAME:
            raise ValueError(f"the name {name[:40]}... is over {LONGEST_NAME} bytes")
        key = layout.key_of(name)
        records[key] = layout.encode(key, blob.encode())
    ordered = sorted(records.items())
    return archive.header_and_index(ordered, nonce, 0, 0) + b"".join(it for _, it in ordered)


def room_needed(drive_size: int, cluster_size: int = 512) -> int:
    """The free bytes that a board needs to make its save files, on a drive of this many bytes."""
    return layout.room_for(2, layout.capacity_on(drive_size), cluster_size)


def by_app(blobs: Mapping[str, str]) -> dict[str, AppSaves]:
    """Each app's blob and entries, sorted. An app whose saves are all "" has them erased."""
    apps = {app: AppSaves(blobs.get(app, ""), {}) for app in sorted(map(layout.app_of, blobs))}
    for name, blob in sorted(blobs.items()):
        app = layout.app_of(name)
        if name != app and blob:
            apps[app].entries[entries.unescape(name[len(app) + 1 :])] = blob
    return apps


def of_apps(blobs: Mapping[str, str], apps: Iterable[str]) -> dict[str, str]:
    """Only these apps' blobs and entries."""
    wanted = set(apps)
    return {name: blob for name, blob in blobs.items() if layout.app_of(name) in wanted}


def erasing(apps: Iterable[str]) -> dict[str, str]:
    """What an inbox must hold to erase these apps' blobs and entries, even those in the journal."""
    names = list(apps)
    names += [app + archive.EVERY_ENTRY for app in names if app != layout.SETTINGS]
    return dict.fromkeys(names, "")


def replacing(blobs: Mapping[str, str]) -> dict[str, str]:
    """What an inbox must hold for the apps in `blobs` to have these saves and no others."""
    return erasing(by_app(blobs)) | dict(blobs)


def laid_over(blobs: Mapping[str, str], inbox: Mapping[str, str]) -> dict[str, str]:
    """`blobs` after an inbox is taken in, with "" for what it erases. It also joins two inboxes."""
    replaced = {layout.app_of(name) for name in inbox if name.endswith(archive.EVERY_ENTRY)}
    kept = {name: blob for name, blob in blobs.items() if name in replaced}
    kept |= {name: blob for name, blob in blobs.items() if layout.app_of(name) not in replaced}
    return kept | dict(inbox)
