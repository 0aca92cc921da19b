"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from host_sim.devices.catalog import HANDHELDS

Panel = Annotated[str | None, typer.Option(help=f"One of {', '.join(HANDHELDS)}.", metavar="P")]
Firmware = Annotated[
    Path | None,
    typer.Option(
        help="CircuitPython's UF2 for the board, to run on an emulated RP2040.",
        metavar="F.uf2",
        exists=True,
        dir_okay=False,
    ),
]
MpyCross = Annotated[
    Path | None,
    typer.Option(
        help="CircuitPython's mpy-cross, to use instead of the bundled compiler.",
        metavar="F",
        exists=True,
        dir_okay=False,
    ),
]
Source = Annotated[bool, typer.Option("--source", help="Leave lib/ as .py files, not compiled.")]
BoardDrive = Annotated[
    Path | None,
    typer.Option("--drive", metavar="DIR", help="The board's drive, if it is not found."),
]
Replies = Annotated[
    Path | None,
    typer.Option(
        help="Recorded replies for `fetch`, in place of NAME.replies.json beside the app.",
        metavar="F.json",
        exists=True,
        dir_okay=False,
    ),
]
