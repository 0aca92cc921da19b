"""What the commands that write to a drive print: a progress bar, and a report of the change."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import Progress

from host_sim.errors import printable
from host_sim.usb.change import Change


def say(line: str, err: bool = False) -> None:
    """Print one line, which may hold names and text that came from a drive or a file."""
    typer.echo(printable(line, one_line=True), err=err)


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(names: Collection[str], most: int = 12) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(list(names)[:most]) + rest


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. It shows only at a terminal."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda share: bar.update(task, completed=share)


def carry_out(change: Change) -> str:
    """Apply a change and say what the user should know. Returns a count of what it did."""
    copied = [data for name, data in change.writes.items() if not name.startswith(".")]
    with progress_bar("Copying") as show:
        change.apply(show)
    for name in change.backups:
        say(f"Your {name} is now {change.backup_of(name)}.")
    for note in change.notes:
        say(note)
    if not copied and not change.removals:
        return ""
    size = -(-sum(map(len, copied)) // 1024)
    done = f"{count(len(copied), 'file')} ({size} KB) copied and verified"
    return done + (f", {len(change.removals)} removed" if change.removals else "")
