"""What Snailbox needs of a board's drive, and what it leaves off a small one."""

from collections.abc import Mapping

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive import needs
from host_sim.drive.build import COMPILED_MARK, Files
from host_sim.usb.board import Board
from host_sim.usb.saves import is_on_second_drive
from snail.saves import layout, transfer


def is_small(board: Board) -> bool:
    return layout.capacity_on(board.drive_size) < layout.CAPACITY


def files_for(board: Board, panel: str, files: Mapping[str, bytes]) -> Files:
    """`files`, less those that this panel never uses if the board's drive is small for them."""
    if panel not in HANDHELDS:
        return dict(files)
    if is_small(board):
        return needs.for_a_small_drive(panel, files)
    if COMPILED_MARK not in files and sum(map(len, files.values())) > board.drive_size * 2 // 3:
        return needs.with_bare_firmware(needs.only_for(panel, files))
    return dict(files)


def still_needed_for_saves(board: Board) -> int:
    """The bytes that must stay free, for the board to make the save files that it lacks."""
    drive = board.drive
    copies = [drive.read(path.lstrip("/")) for path in layout.COPIES]
    if is_on_second_drive(drive) or None not in copies:
        return 0
    held = sum(len(copy or b"") for copy in copies)
    return max(0, transfer.room_needed(board.drive_size, drive.space()[1]) - held)


def has_large_save_files(board: Board) -> bool:
    copy = board.drive.read(layout.COPIES[0].lstrip("/"))
    return copy is not None and layout.capacity_of(len(copy)) == layout.CAPACITY
