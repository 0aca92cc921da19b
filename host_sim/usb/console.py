"""What the commands that work over USB share: an option, a progress bar and a report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from host_sim.usb.change import Change

DriveOption = Annotated[
    Path | None,
    typer.Option("--drive", metavar="DIR", help="The board's drive, if it is not found."),
]


def carry_out(change: "Change") -> str:
    """Apply a change and say what the user should know. Returns a count of what it did."""
    from rich.console import Console
    from rich.progress import Progress

    copied = [data for name, data in change.writes.items() if not name.startswith(".")]
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Copying", total=None)
        change.apply(lambda done, total: bar.update(task, completed=done, total=total))
    for name, copy in change.backups.items():
        typer.echo(f"Your {name} is now {copy}.")
    for note in change.notes:
        typer.echo(note)
    if not copied and not change.removals:
        return ""
    size = -(-sum(map(len, copied)) // 1024)
    count = f"{len(copied)} file{'s' * (len(copied) != 1)} ({size} KB) copied and verified"
    return count + (f", {len(change.removals)} removed" if change.removals else "")
