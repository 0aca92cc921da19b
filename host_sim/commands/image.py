"""`snail image`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from PIL import ImageOps

from host_sim.commands.options import Panel
from host_sim.devices.catalog import LAYOUTS
from host_sim.errors import UserError, printable
from host_sim.pictures import files, sprites
from host_sim.pictures.convert import Converter
from host_sim.pictures.photo import load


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
    frames: Annotated[
        str | None,
        typer.Option(metavar="COLUMNS[xROWS]", help="Cut a sprite sheet into NAME0.pbm, NAME1..."),
    ] = None,
    pixel_art: Annotated[
        bool | None,
        typer.Option(
            help="Scale by whole numbers. On if the picture is pixel art or a QR code.",
            show_default=False,
        ),
    ] = None,
    dither: Annotated[
        bool | None,
        typer.Option(help="Show greys as dots. On for photographs.", show_default=False),
    ] = None,
    invert: Annotated[bool, typer.Option("--invert", help="Swap dark and light.")] = False,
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
    """Turn a photograph, pixel art or a sprite sheet into one-bit art for the panels."""
    if frames is not None and (icon or panel):
        raise UserError("Frames have one size for all panels. Leave out --icon and --panel.")
    grid = None if frames is None else sprites.grid(frames)
    name = files.name_for(name or photo.stem + "-icon" * icon)
    preview = preview or out.parent / f"{name}-preview.png"
    if preview.suffix.lower() != ".png" or preview.resolve() == photo.resolve():
        raise UserError(f"The preview cannot be {preview}. Give --preview a new .png file.")
    # Transparent parts get the colour that was asked for, even if the rest is inverted.
    grey = load(photo, 255 * ((background is Background.white) != invert), exact=bool(grid))
    converter = Converter(ImageOps.invert(grey) if invert else grey, pixel_art, dither)

    if grid:
        name = files.name_for_frames(name)
        pictures = converter.for_sprites(*grid)
        paths = files.write_frames(pictures, name, out, force)
        use = f'The frames are called "{name}0" to "{name}{len(pictures) - 1}".'
    elif icon:
        pictures = converter.for_icons()
        paths = files.write_sizes(pictures, name, out, force)
        use = f"To use it: at the top of your app, write # icon: {name}"
    else:
        pictures = converter.for_screens([panel] if panel else LAYOUTS)
        paths = files.write_sizes(pictures, name, out, force)
        use = f'To use it: snail.image("{name}")'

    preview.parent.mkdir(parents=True, exist_ok=True)
    is_small = all(max(picture.size) <= 40 for picture in pictures)
    files.preview(pictures, 6 if is_small else 2).save(preview)
    lines = [f"{path}  {it.width} x {it.height}" for path, it in zip(paths, pictures, strict=True)]
    for line in *lines, *converter.notes, f"See them all in {preview}. {use}":
        typer.echo(printable(line, one_line=True))
