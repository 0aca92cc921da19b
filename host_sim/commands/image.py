"""`snail image`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from host_sim.commands.options import Panel
from host_sim.devices.catalog import LAYOUTS
from host_sim.errors import UserError


class Background(StrEnum):
    white = "white"
    black = "black"


def image(
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", help="A JPEG or PNG file.")],
    name: Annotated[
        str | None, typer.Option(help="What apps call it. By default, the photo's name.")
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The art folder beside your app.")
    ] = Path("art"),
    panel: Panel = None,
    icon: Annotated[bool, typer.Option("--icon", help="Make a launcher icon.")] = False,
    dither: Annotated[
        bool | None,
        typer.Option(help="Show greys as dots. On, but for icons.", show_default=False),
    ] = None,
    background: Annotated[
        Background, typer.Option(help="What transparent parts become.")
    ] = Background.white,
    preview: Annotated[
        Path | None, typer.Option(metavar="F.png", help="By default, NAME-preview.png beside DIR.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace pictures that were made another way.")
    ] = False,
) -> None:
    """Turn a photograph into one-bit art, at the sizes that the panels (or one panel) need."""
    from host_sim.pictures import files, sizes
    from host_sim.pictures.photo import load, one_bit

    grey = load(photo, 255 if background is Background.white else 0)
    name = files.name_for(name or photo.stem + "-icon" * icon)
    preview = preview or out.parent / f"{name}-preview.png"
    if preview.suffix.lower() != ".png" or preview.resolve() == photo.resolve():
        raise UserError(f"The preview cannot be {preview}. Give --preview a new .png file.")
    if icon:
        wanted = sizes.for_icons(grey.size)
    else:
        wanted = sizes.for_screens(grey.size, [panel] if panel else LAYOUTS)
    pictures = [one_bit(grey, size, not icon if dither is None else dither) for size in wanted]

    paths = files.write(pictures, name, out, force)
    preview.parent.mkdir(parents=True, exist_ok=True)
    files.preview(pictures, 6 if icon else 2).save(preview)
    for path, (width, height) in zip(paths, wanted, strict=True):
        typer.echo(f"{path}  {width} x {height}")
    use = f"at the top of your app, write # icon: {name}" if icon else f'snail.image("{name}")'
    typer.echo(f"See them all in {preview}. To use it: {use}")
