"""`snail console`."""

import contextlib
from typing import Annotated

import typer

from host_sim.commands.options import BoardDrive
from host_sim.errors import UserError
from host_sim.usb.board import find
from host_sim.usb.console import find_port, watch
from host_sim.usb.output import say


def console(
    port: Annotated[
        str | None,
        typer.Option("--port", metavar="PORT", help="The serial port, if it is not found."),
    ] = None,
    drive: BoardDrive = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Restart Snailbox, to see all that it prints.")
    ] = False,
) -> None:
    """Show what a plugged-in board prints: your print() calls, and the reason for any failure."""
    if port and drive:
        raise UserError("Give --port or --drive, not both.")
    uid = find(drive).uid if drive else ""
    with contextlib.suppress(KeyboardInterrupt):
        watch(
            find=lambda: port or find_port(uid),
            show=lambda text: print(text, end="", flush=True),
            tell=lambda news: say(news, err=True),
            restart=restart,
        )
