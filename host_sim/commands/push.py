"""`snail push`."""

from pathlib import Path
from typing import Annotated

import typer

from host_sim import lint
from host_sim.commands.options import BoardDrive
from host_sim.devices.catalog import HANDHELDS
from host_sim.drive.apps import locate
from host_sim.errors import UserError, printable
from host_sim.usb.board import find
from host_sim.usb.change import recover
from host_sim.usb.output import carry_out, progress_bar, say
from host_sim.usb.push import check_installed, gather, plan


def push(
    apps: Annotated[list[str], typer.Argument(metavar="APP...", help=".py files or bundled apps.")],
    drive: BoardDrive = None,
    force: Annotated[bool, typer.Option("--force", help="Do not lint first.")] = False,
) -> None:
    """Lint apps for a plugged-in board's panel, then copy them to it with their files."""
    paths = [locate(app) for app in apps]
    files = gather(paths)
    board = find(drive)
    say(f"Found {board}.")
    check_installed(board)
    if not force:
        _lint(paths, board.panel, board.drive.path)
    recover(board.drive)
    done = carry_out(plan(board, files))
    names = ", ".join(path.name for path in paths)
    if done:
        say(f"Pushed {names}: {done}. The board reloads by itself.")
    else:
        say(f"The board already has {names}.")


def _lint(paths: list[Path], panel: str, drive: Path) -> None:
    if panel not in HANDHELDS:
        raise UserError(
            f"The board's settings.toml names no known panel: {panel}. "
            "Set one with `snail install --panel`."
        )
    failed = []
    for path in paths:
        say(f"Linting {path.name} for {panel}.")
        with progress_bar("Playing it") as show:
            report = lint.lint(path, [panel], lambda doing, share: show(share), board=drive)
        if report.warnings or not report.ok:
            typer.echo(printable(report.text()))
        if not report.ok:
            failed.append(path.name)
    if failed:
        raise UserError(f"Nothing was pushed. Fix {', '.join(failed)}, or use --force.")
