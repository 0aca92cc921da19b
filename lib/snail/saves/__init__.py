"""Save blobs on flash: a journal in `nvm`, on top of the newer of two copies on the drive.

Only the usual cases are here, because this is compiled at every start. The rest is in `upkeep`,
which is imported for one job and dropped again.
"""

from __future__ import annotations

import sys
from binascii import crc32

from snail.saves import layout
from snail.saves.layout import HEADER, PADDING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOTHING = None, b"", ""


class SaveError(Exception):
    """A save could not be stored. The text gives the cause and the fix, and fits the screen."""


class Store:
    """Every app's blob, by name. Any call may be interrupted at any bytecode and made again."""

    def __init__(self) -> None:
        self.notice = ""
        self._nvm = nvm = journal_memory()
        # The name, key and blob last asked for.
        self._known: tuple[str | None, bytes, str] = _NOTHING
        # The current copy's path and header, and the journal's header; None until they are known.
        self._view: tuple[str, bytes, bytes] | None = None
        self._end = 0  # of the journal; 0 if there is none to use
        if nvm:
            journal = bytes(nvm[:])
            head, path = max((read(path, PADDING, HEADER), path) for path in layout.COPIES)
            head = max(head, layout.NO_COPY)
            if journal.startswith(head) and journal[layout.NEWS] >= journal[layout.TOLD]:
                self._end = max(layout.JOURNAL, len(journal.rstrip(b"\xff")))
                self._view = path, head, head
                return
        self._upkeep("start")

    def load(self, name: str) -> str:
        """The name's blob, or "" if it has none."""
        if self._known[0] != name:
            key = layout.key_of(name)
            blob = self._look_up(key)
            if blob is None:
                blob = self._upkeep("load", key)
            self._known = name, key, blob.decode()
        return self._known[2]

    def save(self, name: str, blob: str) -> None:
        """Put a blob on flash; "" erases. On an error the old blob stays."""
        data = blob.encode()
        if len(data) > layout.LARGEST_BLOB:
            raise ValueError("a save holds 1024 bytes at most, not %d" % len(data))
        if self.load(name) == blob:
            return
        key = self._known[1]
        self._known = _NOTHING
        record = layout.encode(key, data)
        if not self._append(record):
            self._upkeep("save", key, record)
        self._known = name, key, blob

    def names(self) -> list[str]:
        """The names that have a blob, sorted, with ASCII letters in lower case."""
        names: list[str] = self._upkeep("names")
        return names

    def _look_up(self, key: bytes) -> bytes | None:
        """The key's blob, or None if anything is unusual."""
        if not self._view:
            return None
        path, head, _ = self._view
        blob = layout.find(bytes(self._nvm[: self._end]), key) if self._end else None
        if blob is not None or head == layout.NO_COPY:
            return blob or b""
        index = read(path, PADDING + HEADER, int.from_bytes(head[22:24], "big"))
        if crc32(index) != int.from_bytes(head[24:28], "big"):
            return None
        at = index.find(key[1:5])
        if at < 0:
            return b""
        if at % layout.INDEX_ENTRY:
            return None
        offset = PADDING + int.from_bytes(index[at + 8 : at + 12], "big")
        record = read(path, offset, len(key) + layout.LARGEST_BLOB + 5)
        # Stale records may follow this one, so the search is kept to its own length.
        return layout.find(record[: record.find(b"\xfd", len(key) + 4) + 1], key)

    def _append(self, record: bytes) -> bool:
        """Add a record to the journal if that takes no erase and cannot overfill a copy."""
        nvm, start = self._nvm, self._end
        if not (start and self._view):
            return False
        _, head, base = self._view
        end = start + len(record)
        if (
            nvm[start:end] != b"\xff" * len(record)
            or nvm[:HEADER] != base
            # With its index entry, a record takes at most twice its length in a copy.
            or int.from_bytes(head[18:22], "big") + 2 * end > layout.CAPACITY
        ):
            return False
        # Claimed first: an interruption then leaves a harmless gap, not a record unaccounted for.
        self._end = end
        nvm[start:end] = record
        return bool(nvm[start:end] == record)

    def _upkeep(self, job: str, *arguments: bytes) -> Any:
        self._view = None
        try:
            from snail.saves.upkeep import Upkeep

            upkeep = Upkeep(self._nvm)
            self.notice = upkeep.take_notice(job == "start") or self.notice
            result = getattr(upkeep, job)(*arguments)
            self._end = upkeep.survey.end
            self._view = upkeep.survey.view()
            return result
        except MemoryError:
            raise SaveError("Too little memory to reach the saves. Close the app and try again.")
        finally:
            for module in "upkeep", "survey", "archive", "fold", "reserve":
                sys.modules.pop("snail.saves." + module, None)
                globals().pop(module, None)


def journal_memory() -> Any:
    """`microcontroller.nvm`, or None if it is too small for a journal."""
    # Imported here so that a PC can import the format's modules from this package.
    from microcontroller import nvm

    return nvm if nvm and len(nvm) >= 4096 else None


def read(path: str, offset: int, size: int) -> bytes:
    """Part of a file; less, or nothing, if it cannot be read."""
    try:
        with open(path, "rb") as file:
            file.seek(offset)
            return file.read(size)
    except OSError:
        return b""
