"""What the commands that work over USB share: an option, a progress bar and a report."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from host_sim.usb.change import Change

DriveOption = Annotated[
    Path | None,
    typer.Option("--drive", metavar="DIR", help="The board's drive, if it is not found."),
]


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. It shows only at a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda share: bar.update(task, completed=share)


def carry_out(change: "Change") -> str:
    """Apply a change and say what the user should know. Returns a count of what it did."""
    copied = [data for name, data in change.writes.items() if not name.startswith(".")]
    with progress_bar("Copying") as show:
        change.apply(show)
    for name, copy in change.backups.items():
        typer.echo(f"Your {name} is now {copy}.")
    for note in change.notes:
        typer.echo(note)
    if not copied and not change.removals:
        return ""
    size = -(-sum(map(len, copied)) // 1024)
    count = f"{len(copied)} file{'s' * (len(copied) != 1)} ({size} KB) copied and verified"
    return count + (f", {len(change.removals)} removed" if change.removals else "")
