"""`snail push`."""

from pathlib import Path
from typing import Annotated

import typer

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive.apps import locate
from host_sim.errors import UserError
from host_sim.usb.console import DriveOption, carry_out, progress_bar


def push(
    apps: Annotated[list[str], typer.Argument(metavar="APP...", help=".py files or bundled apps.")],
    drive: DriveOption = None,
    force: Annotated[bool, typer.Option("--force", help="Do not lint first.")] = False,
) -> None:
    """Lint apps for a plugged-in board's panel, then copy them to it with their pictures."""
    from host_sim.usb.board import find
    from host_sim.usb.change import recover
    from host_sim.usb.push import check_installed, gather, plan

    paths = [locate(app) for app in apps]
    files = gather(paths)
    board = find(drive)
    typer.echo(f"Found {board}.")
    check_installed(board)
    if not force:
        _lint(paths, board.panel)
    recover(board.drive)
    done = carry_out(plan(board, files))
    names = ", ".join(path.name for path in paths)
    if done:
        typer.echo(f"Pushed {names}: {done}. The board reloads by itself.")
    else:
        typer.echo(f"The board already has {names}.")


def _lint(paths: list[Path], panel: str) -> None:
    from host_sim.lint import lint

    if panel not in HANDHELDS:
        raise UserError(
            f"The board's settings.toml names no known panel: {panel}. "
            "Set one with `snail install --panel`."
        )
    failed = []
    for path in paths:
        typer.echo(f"Linting {path.name} for {panel}.")
        with progress_bar("Playing it") as show:
            report = lint(path, [panel], lambda doing, share: show(share))
        if report.warnings or not report.ok:
            typer.echo(report.text())
        if not report.ok:
            failed.append(path.name)
    if failed:
        raise UserError(f"Nothing was pushed. Fix {', '.join(failed)}, or use --force.")
