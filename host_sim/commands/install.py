"""`snail install`."""

import typer

from host_sim.commands.options import MpyCross, Panel
from host_sim.usb.console import DriveOption, carry_out


def install(panel: Panel = None, drive: DriveOption = None, mpy_cross: MpyCross = None) -> None:
    """Put the firmware on a plugged-in board, or update it. Saves, apps and settings are kept."""
    from host_sim.drive.build import build
    from host_sim.usb.board import find
    from host_sim.usb.change import recover
    from host_sim.usb.install import plan

    board = find(drive)
    typer.echo(f"Found {board}.")
    files = build(mpy_cross=mpy_cross)
    recover(board.drive)
    change = plan(board, files, panel)
    first_time = "boot.py" in change.writes
    done = carry_out(change)
    if not done:
        typer.echo(f"Snailbox is up to date, for the {board.panel} panel.")
        return
    typer.echo(f"Installed for the {board.panel} panel: {done}.")
    if first_time:
        typer.echo("Eject the drive and reset the board, so that it can set up its saves.")
