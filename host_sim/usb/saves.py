"""The saves of a board or of a simulator's folder, as a PC sees them. See docs/saves.md."""

import contextlib
import secrets
from collections.abc import Mapping
from time import sleep

from host_sim.drive.folder import NVM
from host_sim.errors import UserError
from host_sim.usb.board import Board, second_drive
from host_sim.usb.change import Change, recover
from host_sim.usb.drive import Drive
from snail.saves import archive, layout
from snail.saves.layout import Header
from snail.saves.transfer import laid_over, make_inbox, read_archive, read_copies, read_journal

INBOX = "saves/inbox.bin"


def is_on_second_drive(drive: Drive) -> bool:
    """Whether the board mounts another drive over /saves, as CircuitPython's placeholder says."""
    return drive.read("saves/placeholder.txt") is not None


def _archive_size(blobs: Mapping[str, str]) -> int:
    records = (layout.encode(layout.key_of(name), blob.encode()) for name, blob in blobs.items())
    return layout.HEADER + sum(layout.INDEX_ENTRY + len(record) for record in records)


class Saves:
    """What a drive holds at one moment."""

    def __init__(self, drive: Drive, simulated: bool, capacity: int = layout.CAPACITY) -> None:
        """`capacity` is that of the save files that the board will make, if it has none yet."""
        self.drive = drive
        self.simulated = simulated
        """Whether it is a simulator's folder, the only place where a PC can read the journal."""
        self.capacity = capacity
        self.is_out_of_sight = False
        """Whether the save files are on a second drive that the PC has not mounted."""
        self.warnings: list[str] = []
        self.header, self._stored = self._read_copies()
        if simulated:
            self._stored |= self._read_journal()
        self.waiting = self._read_inbox()
        """The blobs in an inbox that the next reset takes in; "" erases one."""

    @classmethod
    def of_board(cls, board: Board) -> "Saves":
        return cls(board.drive, simulated=False, capacity=layout.capacity_on(board.drive_size))

    @property
    def blobs(self) -> dict[str, str]:
        """Every blob and entry, as it will be once the inbox is taken in."""
        return self.after({})

    def after(self, changes: Mapping[str, str]) -> dict[str, str]:
        """What `blobs` would be if these changes were sent."""
        result = laid_over(laid_over(self._stored, self.waiting), changes)
        return {name: blob for name, blob in sorted(result.items()) if blob}

    def _save_files(self) -> list[bytes]:
        if not is_on_second_drive(self.drive):
            return [self.drive.read(path.lstrip("/")) or b"" for path in layout.COPIES]
        second = second_drive()
        self.is_out_of_sight = second is None
        paths = [path.removeprefix("/saves/") for path in layout.COPIES]
        return [second.read(path) or b"" for path in paths] if second else []

    def _read_copies(self) -> tuple[Header, dict[str, str]]:
        files = self._save_files()
        if any(files):
            self.capacity = layout.capacity_of(max(map(len, files)))
        headers = [Header(file[layout.PADDING :]) for file in files]
        if any(header.version > archive.VERSION for header in headers):
            raise UserError(f"The saves on {self.drive.path} are from a newer Snailbox. Update it.")
        try:
            header, blobs = read_copies(files)
        except ValueError:
            header, blobs = Header(layout.NO_COPY), {}
        newer_is_broken = any(it.version and it.generation > header.generation for it in headers)
        header_is_broken = any(not it.version and any(it.data) for it in headers)
        if newer_is_broken or header_is_broken:
            self.warnings.append(
                "A save file is damaged, so saves here may be old or missing. The board "
                "repairs what it can when it is next plugged in."
            )
        return header, blobs

    def _read_journal(self) -> dict[str, str]:
        journal = self.drive.read(NVM) or b""
        base = Header(journal)
        if base.version != archive.VERSION or base.stamp == self.header.absorbed:
            return {}
        return read_journal(journal)

    def _read_inbox(self) -> dict[str, str]:
        inbox = self.drive.read(INBOX)
        header = Header(inbox or b"")
        was_taken_in = header.version and header.stamp == self.header.inbox
        if not inbox or was_taken_in:
            return {}
        try:
            return read_archive(inbox)
        except ValueError as error:
            self.warnings.append(f"{INBOX} is passed over: {error}.")
            return {}

    def check_room(self, blobs: Mapping[str, str]) -> None:
        """Raise UserError unless the board can hold these changes, and the saves that result."""
        size = _archive_size(self.after(blobs))
        if size > self.capacity:
            raise UserError(
                f"That would make {size // 1024 + 1} KB of saves, and a board holds "
                f"{self.capacity // 1024}. Name fewer apps, or use `snail saves erase` first."
            )
        try:
            make_inbox(laid_over(self.waiting, blobs), nonce=0)
        except ValueError as error:
            raise UserError(f"Nothing was sent: {error}. Name fewer apps.") from None

    def send(self, blobs: Mapping[str, str]) -> int:
        """Add blobs to the inbox. Returns its stamp, which the board copies when it takes it in."""
        self.check_room(blobs)
        recover(self.drive)
        self.waiting = laid_over(self._read_inbox(), blobs)
        inbox = make_inbox(self.waiting, secrets.randbits(32))
        Change(self.drive, {INBOX: inbox}).apply()
        return Header(inbox).stamp

    def after_reset(self, stamp: int, seconds: int = 120) -> "Saves":
        """Wait until the board has taken in the inbox with this stamp, and so its journal too."""
        for _ in range(seconds):
            sleep(1)
            with contextlib.suppress(OSError):  # the drive goes away, and comes back
                now = Saves(self.drive, self.simulated, self.capacity)
                if now.header.inbox == stamp:
                    return now
        raise UserError(
            f"No reset was seen at {self.drive.path} in {seconds} s. If the drive came back "
            "elsewhere, its files are now complete: run this again with --no-sync."
        )
