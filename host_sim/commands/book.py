"""`snail book`."""

from pathlib import Path
from typing import Annotated

import typer

from host_sim.books import text
from host_sim.books.book import MOST_BYTES, Book
from host_sim.drive import folder
from host_sim.errors import UserError
from host_sim.usb import board, space
from host_sim.usb.change import Change, recover
from host_sim.usb.drive import Drive
from host_sim.usb.output import carry_out, count, say

_SIMULATORS_SPARE_BYTES = 1 << 19  # for its saves, and the rounding of its files to clusters


def book(
    file: Annotated[
        Path, typer.Argument(help="An EPUB or a text file.", exists=True, dir_okay=False)
    ],
    drive: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A board's drive, or a folder of `snail sim --drive`."),
    ] = None,
    sim: Annotated[bool, typer.Option("--sim", help="Use the simulator's own drive.")] = False,
    title: Annotated[str | None, typer.Option(help="Its name on the shelf.")] = None,
    encoding: Annotated[str | None, typer.Option(help="A text file's, such as cp1250.")] = None,
) -> None:
    """Put a book on the board that is plugged in, or on the simulator if there is none."""
    if drive and sim:
        raise UserError("Give --drive or --sim, not both.")
    read = _read(file, encoding)
    read = Book(title or read.title, read.text)
    lacking = read.lacking()
    examples = " ".join(letter for letter, _ in lacking.most_common(5))
    if 4 * lacking.total() > len(read.text):
        raise UserError(
            f"{file} is written in letters such as {examples}, and the fonts have only Latin, "
            "Greek and Cyrillic. If those are not its letters, give --encoding."
        )
    change = _change(folder.default_path() if sim else drive, len(read.data))
    change.if_too_full = "Delete books there, and empty the trash."
    spelling = {name.lower(): name for name in change.drive.names("books")}  # FAT ignores case
    path = spelling.get(read.path.lower(), read.path)
    change.put(path, read.data, back_up=True)
    done = carry_out(change)
    what = f"{count(len(read.chapters()), 'chapter')}, {-(-len(read.data) // 1024):,} KB"
    say(f"{'Added' if done else 'Already there:'} {path} ({what}) on {change.drive.path}.")
    if lacking:
        say(f"{count(lacking.total(), 'character')} will show as a box: {examples}")


def _read(file: Path, encoding: str | None) -> Book:
    with file.open("rb") as opened:
        is_zip = opened.read(4) == b"PK\3\4"
    if is_zip or file.suffix.lower() == ".epub":
        from host_sim.books import epub  # its libraries would slow the start of every command

        return epub.read(file)
    if file.stat().st_size > MOST_BYTES:
        raise UserError(f"{file} is over 16 MB, which no board's drive holds. Split it.")
    return text.read(file, encoding)


def _change(path: Path | None, size: int) -> Change:
    """An empty change to the drive that is meant."""
    if path is None and not board.plugged_in():
        say("No board is plugged in, so the book goes to the simulator.")
        path = folder.default_path()
    if path is None or (path / "boot_out.txt").exists() and not (path / folder.NVM).exists():
        found = board.find(path)
        say(f"Found {found}.")
        recover(found.drive)
        return Change(found.drive, reserve=space.still_needed_for_saves(found))
    if path.is_file():
        raise UserError(f"{path} is a file. Give --drive a folder.")
    if not path.is_dir() and path != folder.default_path():
        raise UserError(
            f"There is no folder {path}. Name a board's drive, or a folder that "
            "`snail sim --drive` has made."
        )
    used = sum(one.stat().st_size for one in path.rglob("*") if one.is_file())
    free = max(0, folder.MOST_BYTES - _SIMULATORS_SPARE_BYTES - max(used, 1 << 20))
    if size > free:
        raise UserError(
            f"The simulator's drive is too full: this needs {size // 1024:,} KB and "
            f"{free // 1024:,} KB is free. Delete books in {path}, or split this one."
        )
    path.mkdir(parents=True, exist_ok=True)
    return Change(Drive(path))
