"""The rare jobs: recovery, a save that the journal has no room for, and boot.py's tidying."""

from __future__ import annotations

import storage

from snail.saves import SaveError, archive, journal_memory
from snail.saves.layout import JOURNAL, NEWS, TOLD
from snail.saves.survey import Copy, Survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INBOX = "/saves/inbox.bin"

_BLANK = 0xFF
_HARMED, _BAD_INBOX = 1, 2
_NOTICES = {
    _HARMED: "A save file was damaged, deleted or replaced. Some saves may be older or gone.",
    _BAD_INBOX: "Not restored: saves/inbox.bin is damaged or does not fit. Replace or delete it.",
}
_NEWER = "These saves are from a newer Snailbox and are left alone. Update Snailbox to use them."
_TOO_MANY = "Not saved: there is no room for more saves. Erase those of apps you no longer use."
_PC_HAS_DRIVE = "Not saved: a PC has the drive. Eject it there, or restart the console."
_DRIVE_FULL = "Not saved: the drive is full. Delete files on a PC until 180 KB is free."
_DRIVE_BAD = "Not saved: the saves folder cannot be written. Run a disk check on a PC."


class Upkeep:
    """One job's work. Each starts from a new survey, so none depends on how the last one ended."""

    def __init__(self, nvm: Any) -> None:
        self._nvm = nvm
        self.survey = Survey(nvm)

    def take_notice(self, starting: bool) -> str:
        """What the user has yet to be told."""
        nvm, survey = self._nvm, self.survey
        if survey.newer:
            return _NEWER if starting else ""
        if not nvm:
            return _NOTICES[_HARMED] if survey.harmed and starting else ""
        news, told = nvm[NEWS], nvm[TOLD]
        if told == _BLANK:
            news = _HARMED if news == _BLANK and survey.harmed else news
            self._mark(TOLD, news)
            return _NOTICES.get(news, "")
        # TOLD was spent on boot.py's news, so harm found since then is told until the next fold.
        return _NOTICES[_HARMED] if survey.harmed and news != _BLANK else ""

    def start(self) -> None:
        """The survey is all the recovery that a start needs."""

    def load(self, key: bytes) -> bytes:
        return archive.blob_of(key, self.survey.record(key))

    def names(self) -> list[str]:
        return sorted(archive.name_of(entry[0]) for entry in self.survey.entries())

    def save(self, key: bytes, record: bytes) -> None:
        """Append if there is room, else fold, else compact."""
        nvm, survey = self._nvm, self.survey
        if survey.newer:
            raise SaveError(_NEWER)
        grows = len(record) > max(len(survey.record(key)), len(key) + 5)
        survey.recent[key] = record
        if grows and not survey.fits():
            raise SaveError(_TOO_MANY)
        start, end = survey.end, survey.end + len(record)
        if nvm and end <= len(nvm):
            nvm[start:end] = record
            survey.end = end
            if nvm[start:end] == record:
                return
        problem = self._fold_on_borrowed_drive()
        if problem:
            self.survey.recent[key] = record
            if not self._compact():
                raise SaveError(problem)

    def tidy(self) -> None:
        """Take in the inbox, make the copies that are missing and empty the journal."""
        nvm, survey = self._nvm, self.survey
        if survey.newer:
            return
        news = _HARMED if survey.harmed else _BLANK
        if nvm and nvm[NEWS] < nvm[TOLD]:
            news = nvm[NEWS]  # still untold
        elif nvm and nvm[TOLD] < nvm[NEWS]:
            news = _BLANK  # the harm has been told
        inbox = Copy(INBOX, 0)
        taken = inbox.header.stamp
        if not inbox.header.data:
            taken = 0
        elif inbox.header.version and taken in self._inboxes_taken():
            if not nvm and all(copy.header.data for copy in survey.copies):
                return
        elif not self._take_in(inbox):
            news, taken = _BAD_INBOX, 0
        if self._fold(taken) and inbox.places:
            news = _BAD_INBOX
        if nvm:
            self._mark(NEWS, news)

    def _inboxes_taken(self) -> tuple[int, int]:
        """The stamp of the last inbox taken in, as the current copy and the journal have it."""
        current, base = self.survey.current, self.survey.base
        return current.header.inbox if current else 0, base.inbox if base.version else 0

    def _take_in(self, inbox: Copy) -> bool:
        survey = self.survey
        if not inbox.check() or inbox.damaged:
            return False
        for key in inbox.places:
            survey.recent.pop(key, None)
            survey.stored[key] = inbox
        if survey.fits():
            return True
        self.survey = Survey(self._nvm)
        return False

    def _mark(self, address: int, value: int) -> None:
        # Writing to a byte that is not blank would erase the whole journal.
        if self._nvm[address] == _BLANK != value:
            self._nvm[address] = value

    def _fold_on_borrowed_drive(self) -> str:
        taken = self._inboxes_taken()
        if not storage.getmount("/").readonly:
            return self._fold(taken[0] or taken[1])
        try:
            try:
                try:
                    storage.remount("/", readonly=False)
                except RuntimeError:
                    return _PC_HAS_DRIVE
                return self._fold(taken[0] or taken[1])
            finally:
                _give_drive_back()
        finally:
            # Again, as a reload can strike in the first attempt, and a remount outlives a reload.
            _give_drive_back()

    def _fold(self, inbox: int) -> str:
        """Write every blob to the spare copy. Returns what went wrong, or ""."""
        if not self.survey.fits():
            return _TOO_MANY
        from snail.saves.fold import fold

        header = None
        try:
            header = fold(self.survey, inbox)
            if not header:
                return _DRIVE_FULL
        except OSError:
            pass
        # The new survey reads the copy back, and restarts the journal only if the copy is whole.
        self.survey = Survey(self._nvm)
        return "" if self.survey.view()[1] == header else _DRIVE_BAD

    def _compact(self) -> bool:
        """Rewrite the journal with only each key's last record. A cut here loses the journal."""
        nvm, survey = self._nvm, self.survey
        if not nvm:
            return False
        journal = bytes(nvm[:JOURNAL])
        for key, record in sorted(survey.recent.items()):
            if archive.blob_of(key, record) or key in survey.stored or survey.harmed:
                journal += record
        if len(journal) > len(nvm):
            return False
        survey.rewrite_journal(journal)
        return bool(nvm[: len(journal)] == journal)


def _give_drive_back() -> None:
    if not storage.getmount("/").readonly:
        storage.remount("/", readonly=True)


def at_boot() -> None:
    """boot.py's work, while the drive is ours even if a PC is attached."""
    Upkeep(journal_memory()).tidy()
