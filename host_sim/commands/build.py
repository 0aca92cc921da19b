"""`snail build`."""

from pathlib import Path
from typing import Annotated

import typer

from host_sim.commands.options import MpyCross, Panel
from host_sim.drive import build as drive
from host_sim.drive import settings
from host_sim.errors import UserError


def build(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put it.")],
    panel: Panel = None,
    mpy_cross: MpyCross = None,
) -> None:
    """Make the complete contents of a CIRCUITPY drive, Adafruit's libraries included."""
    files = drive.build(panel or "oled", mpy_cross)
    if folder.resolve() == drive.ROOT.resolve():
        raise UserError(f"{folder} holds Snailbox's own source. Name another folder.")
    for name in "code.py", "boot.py":
        if (folder / name).exists() and not (folder / "lib/snail").is_dir():
            raise UserError(
                f"{folder / name} is another program's. Name an empty folder, "
                "or use `snail install`, which backs it up."
            )
    if (folder / "settings.toml").exists():
        keys = {"SNAIL_PANEL": panel} if panel else {}
        files["settings.toml"] = settings.changed((folder / "settings.toml").read_bytes(), keys)
    for name in files:
        if name.endswith(".mpy"):  # CircuitPython prefers a .py of the same name
            (folder / name).with_suffix(".py").unlink(missing_ok=True)
    drive.write(files, folder)
    size = sum(map(len, files.values())) // 1024
    typer.echo(f"Built {len(files)} files ({size} KB) in {folder}. Copy them all onto CIRCUITPY.")
