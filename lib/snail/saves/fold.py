"""Write every blob to the spare copy, in place, so that the FAT is left alone."""

from __future__ import annotations

import os

import microcontroller

from snail.saves import archive, layout, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.saves.survey import Survey

FILE_SIZE = layout.CAPACITY + 2 * layout.PADDING
SEAL = layout.PADDING + layout.CAPACITY  # where a copy's file holds its own path
_SECTOR = 4096
_BLOCK = 512


def fold(survey: Survey, inbox: int) -> bytes | None:
    """Returns the header written, or None if the drive has no room for the copies."""
    spare = survey.spare()
    for key, copy in survey.stored.items():
        if copy is spare and key not in survey.recent:
            survey.recent[key] = copy.record(key)
    if not _is_sound(spare.path):
        from snail.saves.reserve import reserve

        # With no current copy both are made, so that no later fold has to touch the FAT.
        paths = [spare.path] if survey.current else layout.COPIES
        if not reserve([path for path in paths if not _is_sound(path)]):
            return None

    headers = [survey.base] + [copy.header for copy in survey.copies]
    generation = 1 + max(header.generation if header.version else 0 for header in headers)
    entries = survey.entries()
    waiting = archive.front(entries, generation, survey.base.stamp, inbox)
    header = waiting[: layout.HEADER]
    with open(spare.path, "r+b") as file:
        file.seek(layout.PADDING)
        # Any read flushes the write cache, so writes are large, and whole blocks need no read.
        for key, _, _ in entries:
            waiting += survey.record(key)
            if len(waiting) >= _SECTOR:
                feed_watchdog()
                file.write(memoryview(waiting)[:_SECTOR])
                waiting = waiting[_SECTOR:]
        feed_watchdog()
        file.write(waiting + bytes(-len(waiting) % _BLOCK))
    return header


def _is_sound(path: str) -> bool:
    """Whether the folder entry leads to the whole file, and lets it be written.

    One torn by a cut can keep its name yet lead into another file.
    """
    if size_of(path) != FILE_SIZE or read(path, SEAL, len(path)) != path.encode():
        return False
    try:
        open(path, "r+b").close()
    except OSError:
        return False
    return True


def size_of(path: str) -> int:
    """-1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def feed_watchdog() -> None:
    watchdog = getattr(microcontroller, "watchdog", None)
    if watchdog is not None and watchdog.mode is not None:
        watchdog.feed()
