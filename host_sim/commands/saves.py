"""`snail saves`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from host_sim.drive.folder import NVM, default_path
from host_sim.errors import UserError
from host_sim.usb import backup as backups
from host_sim.usb.drive import Drive
from host_sim.usb.record import INSTALLED
from host_sim.usb.saves import Saves

saves = typer.Typer()

_Drive = Annotated[
    Path | None,
    typer.Option("--drive", metavar="DIR", help="A board's drive, or a simulator's folder."),
]
_Sim = Annotated[bool, typer.Option("--sim", help="The simulator's saves, not the board's.")]
_Sync = Annotated[
    bool | None,
    typer.Option(
        "--sync/--no-sync",
        help="Wait for a reset of the board, which brings its latest saves to the drive. "
        "`backup` and `copy` do by default, at a terminal.",
        show_default=False,
    ),
]
_File = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON file.")]
_Apps = Annotated[list[str] | None, typer.Argument(metavar="[APP]...", help="By default, all.")]
_PLACE = "board, sim, or a drive's folder."
_SETTINGS = "/settings"


@saves.callback(invoke_without_command=True)
def _saves(
    context: typer.Context, drive: _Drive = None, sim: _Sim = False, sync: _Sync = None
) -> None:
    """List, back up, restore and move saves. With no command, list the plugged-in board's."""
    if context.invoked_subcommand is None:
        list_(drive, sim, sync)
    elif drive or sim or sync is not None:
        raise UserError(f"Put the options after `{context.invoked_subcommand}`.")


@saves.command("list")
def list_(drive: _Drive = None, sim: _Sim = False, sync: _Sync = None) -> None:
    """Show each app's save."""
    found = _complete(_open(drive, sim), bool(sync))
    shown = dict(sorted((found.blobs | found.waiting).items()))
    typer.echo(f"{_count(found.blobs)} on {found.drive.path}")
    width = max(map(len, shown), default=0)
    for name, blob in shown.items():
        start = repr(blob[:40]) + "..." * (len(blob) > 40) if blob else "erased"
        when = "  (from the next reset)" * (name in found.waiting)
        typer.echo(f"  {name:{width}}  {len(blob.encode()):4} B  {start}{when}")


@saves.command()
def backup(
    file: _File,
    drive: _Drive = None,
    sim: _Sim = False,
    sync: _Sync = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write every save to a file."""
    if file.is_dir() or not file.parent.is_dir():
        raise UserError(f"{file} cannot be written. Name a file in a folder that exists.")
    if file.exists() and not force:
        raise UserError(f"{file} already exists. Name another file, or use --force.")
    found = _complete(_open(drive, sim), sync)
    backups.write(file, _chosen(found.blobs, None, found.drive.path))
    typer.echo(f"Backed up {_count(found.blobs)} to {file}.")


@saves.command()
def restore(file: _File, apps: _Apps = None, drive: _Drive = None, sim: _Sim = False) -> None:
    """Replace saves with those in a backup. Other apps keep theirs."""
    blobs = _chosen(backups.read(file), apps, file)
    _send(_open(drive, sim), blobs, "Restored")


@saves.command()
def copy(
    source: Annotated[str, typer.Argument(metavar="FROM", help=_PLACE)],
    target: Annotated[str, typer.Argument(metavar="TO", help=_PLACE)],
    apps: _Apps = None,
    sync: _Sync = None,
) -> None:
    """Move saves between the simulator and a board, as in `copy sim board snake`."""
    start, end = (
        _open(None if place in ("board", "sim") else Path(place), place == "sim")
        for place in (source, target)
    )
    if start.drive.path.resolve() == end.drive.path.resolve():
        raise UserError(f"FROM and TO are both {end.drive.path}. Name two places.")
    blobs = _complete(start, sync).blobs
    if not apps:  # contrast and the like belong to one device
        blobs.pop(_SETTINGS, None)
    _send(end, _chosen(blobs, apps, start.drive.path), "Copied")


@saves.command()
def erase(
    apps: Annotated[list[str], typer.Argument(metavar="APP...")],
    drive: _Drive = None,
    sim: _Sim = False,
) -> None:
    """Erase the saves of these apps."""
    found = _open(drive, sim)
    # An app on a board may have a save that is only in the journal.
    files = (name.removeprefix("apps/") for name in found.drive.names("apps"))
    known = {backups.key_name(file): "" for file in files if file.lower().endswith(".py")}
    blobs = _chosen(known | found.blobs, apps, found.drive.path)
    _send(found, dict.fromkeys(blobs, ""), "Erased")


def _open(path: Path | None, sim: bool) -> Saves:
    from host_sim.usb.board import find

    if sim and path:
        raise UserError("Give --sim or --drive, not both.")
    if sim:
        path = default_path()
        path.mkdir(parents=True, exist_ok=True)
    if path and (sim or _is_simulated(path)):
        return Saves(Drive(path), simulated=True)
    return Saves(find(path).drive, simulated=False)


def _is_simulated(path: Path) -> bool:
    """A simulator's folder may have been copied to a board, stale journal and all."""
    if (path / "boot_out.txt").exists():
        return (path / NVM).exists() and not path.resolve().is_mount()
    return (path / NVM).exists() or (path / INSTALLED).exists()


def _complete(found: Saves, sync: bool | None) -> Saves:
    """Bring in the board's journal, or else say that it is missing."""
    if not found.simulated:
        if sys.stdin.isatty() if sync is None else sync:
            stamp = found.send({})
            typer.echo("Reset the board now, so that it writes out its latest saves. Waiting...")
            found = found.after_reset(stamp)
        else:
            found.warnings.append(
                "The latest saves may still be in the board's journal, which a PC cannot read, "
                "and are then missing here. Use --sync to include them."
            )
    for warning in found.warnings:
        typer.echo(warning, err=True)
    return found


def _chosen(blobs: dict[str, str], apps: list[str] | None, place: Path) -> dict[str, str]:
    if not blobs:
        raise UserError(f"No saves were found in {place}.")
    names = [backups.key_name(app) for app in apps] if apps else list(blobs)
    for name in names:
        if name not in blobs:
            raise UserError(f"{place} has no save of {name}. Choose from {', '.join(blobs)}.")
    return {name: blobs[name] for name in names}


def _send(to: Saves, blobs: dict[str, str], verb: str) -> None:
    to.send(blobs)
    typer.echo(f"{verb} {_count(blobs)} on {to.drive.path}: {', '.join(blobs)}.")
    action = "the simulator next starts" if to.simulated else "you eject and reset the board"
    typer.echo(f"This takes effect when {action}, over anything saved before then.")


def _count(blobs: dict[str, str]) -> str:
    return f"{len(blobs)} save{'s' * (len(blobs) != 1)}"
