"""Writes every blob to the spare copy, in place, so that the FAT is left alone."""

from __future__ import annotations

from micropython import const

from snail.saves import archive, layout, reserve, system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from snail.saves.survey import Survey

_BLOCK = const(512)
_NO_NEWS = const(0xFF)


def fold(survey: Survey, inbox: int, news: int, warn: Callable[[], None]) -> bytes | None:
    """Returns the header written, or None if the drive has no room for the copies.

    `news` is the journal's NEWS byte for after this fold. It follows the archive, with the header's
    stamp, so that a cut while the journal is erased cannot lose it.
    """
    spare = survey.spare()
    # With no current copy both are made, so that no later fold has to touch the FAT.
    paths = [spare.path] if survey.current else layout.COPIES
    if not reserve.prepare(paths, survey.capacity(), warn):
        return None
    headers = [survey.base] + [copy.header for copy in survey.copies]
    generation = 1 + max(header.generation if header.version else 0 for header in headers)
    waiting = archive.header_and_index(survey.records(), generation, survey.base.stamp, inbox)
    header = waiting[: layout.HEADER]
    with open(spare.path, "r+b") as file:
        file.seek(layout.PADDING)
        # Any read flushes the write cache, so only whole blocks are written, which need no read.
        for _, record in survey.records():
            if len(waiting) >= _BLOCK:
                whole = len(waiting) - len(waiting) % _BLOCK
                _write(file, memoryview(waiting)[:whole])
                waiting = waiting[whole:]
            waiting += record
        if news != _NO_NEWS and layout.Header(header).size + 5 <= survey.capacity():
            waiting += header[-4:] + bytes((news,))
        _write(file, waiting + bytes(-len(waiting) % _BLOCK))
    return header


def _write(file: BinaryIO, data: bytes | memoryview) -> None:
    system.feed_watchdog()
    if layout.can_append():
        file.write(data)
        return
    # Here every save is a fold, and an ESP32 erases a sector for each block that is written.
    start = file.tell()
    old = file.read(len(data))
    for at in range(0, len(data), _BLOCK):
        block = bytes(data[at : at + _BLOCK])
        if not old.startswith(block, at):
            file.seek(start + at)
            file.write(block)
    file.seek(start + len(data))
