"""`snail saves`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from host_sim.drive.folder import NVM, default_path
from host_sim.drive.record import BUILT, INSTALLED
from host_sim.errors import UserError, printable
from host_sim.usb import backup as backups
from host_sim.usb import pc_backups
from host_sim.usb.board import find
from host_sim.usb.drive import RESTART, Drive
from host_sim.usb.output import count, listed, say
from host_sim.usb.saves import Saves
from snail.saves.layout import SETTINGS
from snail.saves.transfer import by_app, erasing, of_apps, replacing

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
    found = _with_journal(_open(drive, sim), bool(sync))
    waiting = by_app(found.waiting)
    shown = by_app(dict.fromkeys(waiting, "") | found.blobs)
    say(f"{_count(found.blobs)} on {found.drive.path}")
    width = max(map(len, shown), default=0)
    for app, (blob, entries) in shown.items():
        line = f"  {app:{width}}  {len(blob.encode()):4} B  "
        line += repr(blob[:40]) + "..." * (len(blob) > 40) if blob or entries else "erased"
        if entries:
            size = sum(len(entry.encode()) for entry in entries.values())
            line += f"  + {len(entries)} {'entry' if len(entries) == 1 else 'entries'}, {size} B"
        say(line + "  (from the next reset)" * (app in waiting))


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
    found = _with_journal(_open(drive, sim), sync)
    backups.write(file, _saves_of(found.blobs, None, found.drive.path))
    say(f"Backed up {_count(found.blobs)} to {file}.")


@saves.command()
def restore(file: _File, apps: _Apps = None, drive: _Drive = None, sim: _Sim = False) -> None:
    """Replace saves with those in a backup. Other apps keep theirs."""
    blobs = _saves_of(backups.read(file), apps, file)
    _send(_open(drive, sim), replacing(blobs), "Restored")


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
    blobs = _with_journal(start, sync).blobs
    if not apps:  # contrast and the like belong to one device
        blobs.pop(SETTINGS, None)
    _send(end, replacing(_saves_of(blobs, apps, start.drive.path)), "Copied")


@saves.command()
def erase(
    apps: Annotated[list[str], typer.Argument(metavar="APP...")],
    drive: _Drive = None,
    sim: _Sim = False,
) -> None:
    """Erase the saves of these apps."""
    found = _open(drive, sim)
    # An app on a board may have a save that is only in the journal.
    known = dict.fromkeys(_apps_on(found.drive), "")
    blobs = _saves_of(known | found.blobs, apps, found.drive.path)
    _send(found, erasing(by_app(blobs)), "Erased")


def _apps_on(drive: Drive) -> list[str]:
    files = (name.removeprefix("apps/") for name in drive.names("apps"))
    return [backups.key_name(file) for file in files if file.lower().endswith(".py")]


def _open(path: Path | None, sim: bool) -> Saves:
    if sim and path:
        raise UserError("Give --sim or --drive, not both.")
    if sim:
        path = default_path()
        path.mkdir(parents=True, exist_ok=True)
    if path and (sim or _is_simulated(path)):
        return Saves(Drive(path), simulated=True)
    return Saves.of_board(find(path))


def _is_simulated(path: Path) -> bool:
    """Whether a folder is the simulator's, and not a board's drive."""
    if (path / "boot_out.txt").exists():
        # The emulator writes that file too. And a board may hold a stale journal file, if a
        # simulator's folder was copied onto it.
        return (path / NVM).exists() and not path.resolve().is_mount()
    return any((path / name).exists() for name in (NVM, INSTALLED, BUILT))


def _with_journal(found: Saves, sync: bool | None) -> Saves:
    """Bring in the board's journal, or else say that it is missing."""
    if found.is_out_of_sight:
        found.warnings.append(
            "This board keeps its saves on a second drive, CPSAVES, and none were found there. "
            "If it has saved anything, mount that drive."
        )
    if not found.simulated:
        if sync or (sync is None and sys.stdin.isatty()):
            stamp = found.send({})
            say(f"{RESTART}, so that it writes out its latest saves. Waiting...")
            found = found.after_reset(stamp)
        else:
            found.warnings.append(
                "The latest saves may still be in the board's journal, which a PC cannot read, "
                "and are then missing here. Use --sync to include them."
            )
    for warning in found.warnings:
        say(warning, err=True)
    return found


def _saves_of(blobs: dict[str, str], apps: list[str] | None, place: Path) -> dict[str, str]:
    if not blobs:
        raise UserError(f"No saves were found in {place}.")
    known = by_app(blobs)
    wanted = [backups.key_name(app) for app in apps] if apps else list(known)
    for app in wanted:
        if app not in known:
            problem = f"{place} has no save of {app}. Choose from {listed(known)}."
            raise UserError(printable(problem, one_line=True))
    return of_apps(blobs, wanted)


def _count(blobs: dict[str, str]) -> str:
    return count(len(by_app(blobs)), "save")


def _send(to: Saves, changes: dict[str, str], verb: str) -> None:
    """Change these saves, after keeping on the PC whatever that replaces."""
    to.check_room(changes)
    before, after = to.blobs, to.after(changes)
    replaced = by_app({name: old for name, old in before.items() if after.get(name) != old})
    if replaced:
        kept = pc_backups.new_folder() / "saves.json"
        backups.write(kept, of_apps(before, replaced))
        say(f"What was saved before, for {listed(replaced)}, is kept in {kept}.")
    to.send(changes)
    say(f"{verb} {_count(changes)} on {to.drive.path}: {listed(by_app(changes))}.")
    installed = _apps_on(to.drive)
    strays = sorted((by_app(changes).keys() & by_app(after).keys()) - {SETTINGS, *installed})
    if installed and strays:
        say(f"There is no app there for {listed(strays)}. A save is named after its app's file.")
    if to.simulated:
        say("This takes effect when the simulator next starts, over anything saved before then.")
    else:
        say(
            f"{RESTART}. This then takes effect, over anything saved before then. "
            "A save that was only in the board's journal is not kept."
        )
