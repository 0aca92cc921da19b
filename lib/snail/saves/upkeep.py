"""The rare jobs: recovery, a save that cannot be appended, and boot.py's tidying."""

from __future__ import annotations

import storage
from micropython import const

from snail.saves import archive, layout, system
from snail.saves.layout import JOURNAL, NEWS, TOLD
from snail.saves.survey import Copy, Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

# The values of the journal's NEWS and TOLD. The lower, the more it matters.
_UNFINISHED = const(0)
_HARMED = const(1)
_BAD_INBOX = const(2)
_NO_FOLD = const(3)
_AT_RISK = const(4)
_BLANK = const(0xFF)
_NOTICES = {
    _UNFINISHED: "Work on the save files did not finish. Saves or files may be damaged: "
    "run a disk check and snail doctor.",
    _HARMED: "A save file was damaged, deleted or replaced. Some saves may be older or gone.",
    _BAD_INBOX: "Not restored: saves/inbox.bin is damaged or does not fit. Replace or delete it.",
    _NO_FOLD: "A power cut could undo saves: the drive is full or faulty. Free space, or check it.",
    _AT_RISK: "While a PC has the drive, a power cut could undo the latest saves. Eject it.",
}
_NEWER = "These saves are from a newer Snailbox and are left alone. Update Snailbox to use them."
_TOO_MANY = "Not saved: there is no room for more saves. Erase those of apps you no longer use."
_PC_HAS_DRIVE = (
    "Not saved yet: a PC has the drive. Eject it there (plug in again if need be). Do not reset."
)
_DRIVE_FULL = "Not saved yet: the drive is full. Free %d KB on a PC, then eject the drive."
_DRIVE_BAD = "Not saved: the saves folder cannot be written. Run a disk check on a PC."

_MOST_APPENDED = const(40)  # records at once, unless a PC holds the drive
_KEPT_FOR_SAVES = const(768)  # bytes of a compacted journal that no cache may take


class Upkeep:
    """One job's work. Each starts from a new survey, so none depends on how the last one ended."""

    def __init__(self, nvm: ByteArray | None) -> None:
        system.feed_watchdog()
        self._nvm = nvm
        self.survey = Survey(nvm)
        self.warning = ""
        """Set when a save was stored less safely than usual."""

    def take_notice(self, starting: bool) -> str:
        """What the user has yet to be told."""
        nvm, survey = self._nvm, self.survey
        if survey.newer:
            return _NEWER if starting else ""
        if not (nvm and survey.end):
            return _NOTICES[_HARMED] if survey.harmed and starting else ""
        news, told = nvm[NEWS], nvm[TOLD]
        if told == _BLANK:
            news = _HARMED if news == _BLANK and survey.harmed else news
            self._mark(TOLD, news)
            return _NOTICES.get(news, "")
        # TOLD was spent on boot.py's news, so harm found since then is told until the next fold.
        return _NOTICES[_HARMED] if survey.harmed and news != _BLANK else ""

    def load(self, key: bytes) -> bytes:
        return archive.blob_of(key, self.survey.record(key))

    def load_all(self, prefix: str) -> list[tuple[str, str]]:
        wanted = prefix.encode().lower()
        return [
            (layout.text(key[5 + len(wanted) : -1]), layout.text(archive.blob_of(key, record)))
            for key, record in system.collecting(self.survey.records())
            if key.startswith(wanted, 5) and not archive.is_cached(key)
        ]

    def names(self) -> list[str]:
        return sorted(archive.name_of(key) for key, _ in system.collecting(self.survey.records()))

    def save_blobs(self, blobs: list[tuple[str, str]]) -> str:
        if any(len(blob.encode()) > layout.LARGEST_BLOB for _, blob in blobs):
            raise ValueError("a save holds 1024 bytes at most")
        named = system.collecting(blobs)
        return self.save(
            [layout.encode(layout.key_of(name), blob.encode()) for name, blob in named]
        )

    def save(self, records: list[bytes]) -> str:
        """Append if that is safe, else fold, else compact. Returns why it was refused, or ""."""
        survey = self.survey
        if survey.newer:
            return _NEWER
        new = {archive.key_in(record): record for record in records}
        survey.recent.update(new)
        # Erasing is always allowed, since it is the way to make room.
        if not (all(archive.is_erasure(*item) for item in new.items()) or survey.fits()):
            return _TOO_MANY
        # So many small records in the journal would make the next fold need too much RAM.
        are_many = len(records) > _MOST_APPENDED
        if not are_many and self._append(records):
            return ""
        problem = self.fold()
        if not problem or are_many and self._append(records):
            return ""
        is_new_journal = self.survey.end <= JOURNAL
        self.survey.recent.update(new)
        if not self._compact():
            return problem
        if problem != _PC_HAS_DRIVE:
            self.warning = _NOTICES[_NO_FOLD]
        elif is_new_journal and not layout.can_append():
            self.warning = _NOTICES[_AT_RISK]
            self._mark(NEWS, _AT_RISK)  # in case a reload comes before the warning is shown
        return ""

    def fold(self) -> str:
        """Fold, and take in no inbox. Returns what went wrong, if anything."""
        return self._fold(self._inboxes_taken()[0] or self._inboxes_taken()[1], _BLANK)

    def tidy(self) -> None:
        """Take in the inbox, mend or make the copies, and empty the journal."""
        nvm, survey = self._nvm, self.survey
        if survey.newer:
            return
        news = _HARMED if survey.harmed else _BLANK
        if nvm and survey.end and nvm[NEWS] < min(nvm[TOLD], _AT_RISK):
            news = nvm[NEWS]  # still untold
        elif nvm and survey.end and nvm[TOLD] < nvm[NEWS]:
            news = _BLANK  # the harm has been told
        inbox = Copy(layout.INBOX, 0)
        stamp = inbox.header.stamp
        if not inbox.header.data or inbox.header.version and stamp in self._inboxes_taken():
            if not self._needs_fold():
                return
        elif not self._take_in(inbox):
            news, stamp = _BAD_INBOX, 0
        has_inbox = bool(self.survey.inbox)
        if self._fold(stamp, news):
            news = _BAD_INBOX if has_inbox else min(news, _NO_FOLD)
        self._mark(NEWS, news)

    def _needs_fold(self) -> bool:
        survey = self.survey
        # Without a journal boot.py could not tell of harm, so that is left for code.py to find.
        if survey.end or self._nvm and survey.harmed or system.scratch():
            return True
        size = survey.capacity() + 2 * layout.PADDING
        return not all(
            copy.header.data and layout.size_of(copy.path) == size for copy in survey.copies
        )

    def _inboxes_taken(self) -> tuple[int, int]:
        """The stamp of the last inbox taken in, as the current copy and the journal have it."""
        base = self.survey.base
        return self.survey.header().inbox, base.inbox if base.version else 0

    def _take_in(self, inbox: Copy) -> bool:
        survey = self.survey
        if inbox.check() and not inbox.damaged_size:
            survey.inbox = inbox
            if not survey.fits():
                survey.inbox = None
        return bool(survey.inbox)

    def _mark(self, address: int, value: int) -> None:
        nvm, survey = self._nvm, self.survey
        if not nvm or value == _BLANK:
            return
        if not survey.end:
            survey.rewrite_journal(survey.empty_journal())
        # Writing to a byte that is not blank would erase the whole journal.
        if nvm[address] == _BLANK:
            nvm[address] = value

    def _note_unfinished(self) -> None:
        """A whole fold clears the journal, and this note with it. After a cut it is still there."""
        if layout.can_append() or not self.survey.recent:  # or the note itself could cost saves
            self._mark(NEWS, _UNFINISHED)

    def _append(self, records: list[bytes]) -> bool:
        nvm, start = self._nvm, self.survey.end
        end = start + sum(map(len, records))
        if not (nvm and layout.can_append() and end <= len(nvm)):
            return False
        data = b"".join(records)
        nvm[start:end] = data
        self.survey.end = end
        return nvm[start:end] == data

    def _fold(self, inbox: int, news: int) -> str:
        """Write every blob to the spare copy. Returns what went wrong, or "".

        The drive is borrowed from USB for this, except in boot.py from CircuitPython 10.0.1 on.
        """
        mount = system.mount_point()
        if not storage.getmount(mount).readonly:
            return self._fold_on_writable_drive(inbox, news)
        try:
            try:
                try:
                    storage.remount(mount, readonly=False)
                except RuntimeError:
                    return _PC_HAS_DRIVE
                return self._fold_on_writable_drive(inbox, news)
            finally:
                _give_back(mount)
        finally:
            # Again, as a reload can strike in the first attempt, and a remount outlives a reload.
            _give_back(mount)

    def _fold_on_writable_drive(self, inbox: int, news: int) -> str:
        if not self.survey.fits():
            return _TOO_MANY
        from snail.saves.fold import fold

        header = None
        try:
            header = fold(self.survey, inbox, news, self._note_unfinished)
            if not header:
                return _DRIVE_FULL % (layout.room_for(2, self.survey.capacity(), 1024) // 1024)
        except OSError:
            pass  # the survey below finds that the copy was not written
        # The new survey reads the copy back, and clears the journal only if the copy is whole.
        system.feed_watchdog()
        self.survey.recent.clear()  # to make room for it
        self.survey = Survey(self._nvm)
        return "" if self.survey.header().data == header else _DRIVE_BAD

    def _compact(self) -> bool:
        """Rewrite the journal with only each key's last record. A cut here loses the journal."""
        nvm, survey = self._nvm, self.survey
        if not nvm:
            return False
        journal = bytes(nvm[:JOURNAL]) if survey.end else survey.empty_journal()
        cached = b""
        for key, record in sorted(survey.recent.items()):
            if not archive.is_erasure(key, record) or survey.harmed or survey.stored(key):
                if archive.is_cached(key):
                    cached += record
                else:
                    journal += record
        if len(journal) + len(cached) + _KEPT_FOR_SAVES <= len(nvm):
            journal += cached
        if len(journal) > len(nvm):
            return False
        survey.rewrite_journal(journal)
        return nvm[: len(journal)] == journal


def _give_back(mount: str) -> None:
    if not storage.getmount(mount).readonly:
        storage.remount(mount, readonly=True)
