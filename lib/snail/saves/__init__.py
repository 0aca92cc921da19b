"""Blobs on flash: a journal in `nvm`, on top of the newer of two copies on the drive.

This module stays in RAM, so it has only the usual cases. `upkeep` is imported for the rest.
"""

from __future__ import annotations

import struct
from binascii import crc32

from snail.saves import layout
from snail.saves.layout import HEADER, PADDING, Header

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from snail.saves.upkeep import Upkeep

    Result = TypeVar("Result")


class SaveError(Exception):
    """A save could not be stored. The text gives the cause and the fix, and fits the screen."""


class OutOfMemory(SaveError):
    """The heap was too full, so the same call may work later."""


class Store:
    """Every blob, by name. Any call may be interrupted at any bytecode and made again."""

    def __init__(self) -> None:
        self.notice = ""
        self._nvm = nvm = layout.journal_memory()
        self.appends = bool(nvm) and layout.can_append()
        """Whether a save is usually a quick append. If not, every save rewrites a file."""
        # The last blob asked for. It is valid only while the name is set.
        self._known_name: str | None = None
        self._known_key = b""
        self._known_blob = ""
        self._last_size = 0  # of the last record that was appended
        # The current copy's header, or None if the next call must go through `upkeep`.
        self._header: Header | None = None
        if nvm:
            journal = bytes(nvm[:])
            head, path = max((layout.read(path, PADDING, HEADER), path) for path in layout.COPIES)
            head = max(head, layout.NO_COPY)
            if journal.startswith(head) and journal[layout.NEWS] >= journal[layout.TOLD]:
                end = max(layout.JOURNAL, len(journal.rstrip(b"\xff")))
                self._use(path, Header(head), head, end)
                return
        # The survey that every job begins with is all the recovery that a start needs.
        self._with_upkeep(lambda _: None, starting=True)

    def load(self, name: str) -> str:
        """The name's blob, or "" if it has none."""
        if self._known_name != name:
            self._known_name = None
            key = self._known_key = layout.key_of(name)
            try:
                blob = self._look_up(key)
            except MemoryError:
                blob = None  # the slow way needs smaller gaps in the heap
            if blob is None:
                blob = self._with_upkeep(lambda upkeep: upkeep.load(key))
            self._known_blob = layout.text(blob)
            self._known_name = name
        return self._known_blob

    def load_all(self, prefix: str) -> list[tuple[str, str]]:
        """The rest of each name that starts with a prefix, and its blob."""
        found = None
        if self._header:
            try:
                from snail.saves.listing import blobs_under

                found = blobs_under(prefix, self._journal(), self._path, self._header)
            except (MemoryError, OSError):
                pass  # the slow way needs smaller gaps in the heap, and copes with a lost copy
        return self._with_upkeep(lambda upkeep: upkeep.load_all(prefix)) if found is None else found

    def names(self) -> list[str]:
        """The names that have a blob, sorted, with ASCII letters in lower case."""
        return self._with_upkeep(lambda upkeep: upkeep.names())

    def save(self, name: str, blob: str) -> None:
        """Put a blob on flash; "" erases. On an error the old blob stays."""
        data = blob.encode()
        if len(data) > layout.LARGEST_BLOB:
            raise ValueError("a save holds 1024 bytes at most, not %d" % len(data))
        if self.load(name) == blob:
            return
        self._known_name = None
        record = layout.encode(self._known_key, data)
        if not self._append(record):
            self._save_slowly(lambda upkeep: upkeep.save([record]))
        self._known_blob = blob
        self._known_name = name

    def save_together(self, blobs: list[tuple[str, str]]) -> None:
        """Save names and blobs, in order, with one fold at most. On an error none is saved."""
        self._known_name = None
        self._save_slowly(lambda upkeep: upkeep.save_blobs(blobs))

    def tidy(self, room: int = 0) -> None:
        """Fold now, unless the journal has this much room, and room for a save like the last."""
        nvm, room, self._last_size = self._nvm, max(room, self._last_size), 0
        if nvm and self.appends and self._header and self._journal_end + room > len(nvm):
            try:
                self._with_upkeep(lambda upkeep: upkeep.fold())
            except SaveError:
                pass  # no save depends on it

    def _use(self, path: str, header: Header, journal_header: bytes, journal_end: int) -> None:
        self._path = path
        self._journal_header = journal_header
        self._journal_end = journal_end  # 0 if there is no journal
        # With its index entry, a record takes at most twice its length in a copy.
        self._journal_limit = (layout.capacity() - header.size) // 2
        self._header = header

    def _journal(self) -> bytes:
        return bytes(self._nvm[: self._journal_end]) if self._nvm else b""

    def _look_up(self, key: bytes) -> bytes | None:
        """The key's blob, or None if anything is unusual."""
        header = self._header
        if not header:
            return None
        blob = layout.find(self._journal(), key)
        if blob is not None or header.data == layout.NO_COPY:
            return blob or b""
        index = layout.read(self._path, PADDING + HEADER, header.index_size)
        if crc32(index) != header.index_checksum or len(index) % layout.INDEX_ENTRY:
            return None
        at = index.find(key[1:5])
        if at < 0:
            return b""
        if at % layout.INDEX_ENTRY:
            return None
        _, _, offset = struct.unpack_from(layout.INDEX_FORMAT, index, at)
        record = layout.read(self._path, PADDING + offset, len(key) + layout.LARGEST_BLOB + 5)
        # Stale records may follow this one, so the search is kept to its own length.
        return layout.find(record[: record.find(b"\xfd", len(key) + 4) + 1], key)

    def _append(self, record: bytes) -> bool:
        """Add a record to the journal if that takes no erase and cannot overfill a copy."""
        nvm = self._nvm
        if not (nvm and self.appends and self._header):
            return False
        start = self._journal_end
        end = start + len(record)
        if (
            end > self._journal_limit
            or nvm[start:end] != b"\xff" * len(record)
            or nvm[:HEADER] != self._journal_header
        ):
            return False
        # The end moves first, so an interruption leaves a harmless gap and no unknown record.
        self._journal_end, self._last_size = end, len(record)
        nvm[start:end] = record
        return nvm[start:end] == record

    def _save_slowly(self, job: Callable[[Upkeep], str]) -> None:
        refusal = self._with_upkeep(job)
        if refusal:
            raise SaveError(refusal)

    def _with_upkeep(self, job: Callable[[Upkeep], Result], starting: bool = False) -> Result:
        """Do a rare job, and take from its survey what the usual cases need to go on alone."""
        self._header = None
        try:
            from snail.saves.upkeep import Upkeep

            upkeep = Upkeep(self._nvm)
            self.notice = upkeep.take_notice(starting) or self.notice
            result = job(upkeep)
        except MemoryError:
            raise OutOfMemory("Too little memory to reach the saves. Close the app and try again.")
        except OSError:
            raise SaveError("The saves could not be read. Restart the console.")
        self.notice = upkeep.warning or self.notice
        survey = upkeep.survey
        path = survey.current.path if survey.current else layout.COPIES[0]
        self._use(path, survey.header(), survey.base.data, survey.end)
        return result
