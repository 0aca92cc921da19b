"""`snail build`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from host_sim.commands.options import MpyCross, Panel, Source
from host_sim.drive import build as contents
from host_sim.errors import UserError
from host_sim.usb.change import recover
from host_sim.usb.drive import Drive
from host_sim.usb.install import plan_folder
from host_sim.usb.output import carry_out, say


def build(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to put it.")],
    panel: Panel = None,
    source: Source = False,
    mpy_cross: MpyCross = None,
) -> None:
    """Make the complete contents of a CIRCUITPY drive, Adafruit's libraries included."""
    if folder.resolve() == contents.ROOT.resolve():
        raise UserError(f"{folder} holds Snailbox's own source. Name another folder.")
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder.")
    for name in contents.STARTERS:
        if (folder / name).exists() and not (folder / "lib/snail").is_dir():
            raise UserError(
                f"{folder / name} is another program's. Name an empty folder, "
                "or use `snail install`, which backs it up."
            )
    files, note = contents.release(panel or "oled", source, mpy_cross)
    if note:
        say(note)
    folder.mkdir(parents=True, exist_ok=True)
    drive = Drive(folder)
    recover(drive)
    carry_out(plan_folder(drive, files, panel))
    size = sum(map(len, files.values())) // 1024
    say(f"Built {len(files)} files ({size} KB) in {folder}. Copy them all onto CIRCUITPY.")
