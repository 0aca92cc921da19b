"""Writes a picture's sizes as NAME-SIZE.pbm, a sprite's frames as NAME0.pbm, and a preview."""

import io
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from host_sim.errors import UserError
from host_sim.views.look import tinted

_HEAD = b"P4\n# snail image\n"
_SHEET_WIDTH = 1200
_AIR = 20


def name_for(wanted: str) -> str:
    """A name that FAT can hold, and that does not end like a size."""
    name = "-".join(re.findall(r"[a-z0-9_]+", wanted.lower()))
    if not name:
        raise UserError(f"{wanted!r} cannot name a picture. Give --name letters from A to Z.")
    return re.sub(r"-(\d+)$", r"_\1", name)


def name_for_frames(name: str) -> str:
    """A name after which a number cannot be misread: frame 0 of "walk1" is not `walk10`."""
    return name + "_" * name[-1].isdigit()


def write_sizes(
    pictures: Sequence[Image.Image], name: str, folder: Path, force: bool
) -> list[Path]:
    """Replace every size of the picture `name`: one left over would be shown where it fits."""
    named = {f"{name}-{max(picture.size)}.pbm": picture for picture in pictures}
    return _replace(rf"{re.escape(name)}(-\d+)?\.pbm", named, folder, force)


def write_frames(frames: Sequence[Image.Image], name: str, folder: Path, force: bool) -> list[Path]:
    """Replace every frame of the sprite `name`: one left over would be played after the new."""
    named = {f"{name}{number}.pbm": frame for number, frame in enumerate(frames)}
    return _replace(rf"{re.escape(name)}\d+\.pbm", named, folder, force)


def _replace(
    pattern: str, pictures: Mapping[str, Image.Image], folder: Path, force: bool
) -> list[Path]:
    """Write `pictures`, and delete the other files whose names match `pattern`."""
    if folder.is_file():
        raise UserError(f"{folder} is a file. Give --out a folder.")
    old = [it for it in sorted(folder.glob("*")) if re.fullmatch(pattern, it.name, re.IGNORECASE)]
    for path in old:
        if not force and not path.read_bytes().startswith(_HEAD):
            raise UserError(
                f"{path} was not made by `snail image`. Choose another --name, or use --force."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path in old:
        path.unlink()
    for name, picture in pictures.items():
        encoded = io.BytesIO()
        picture.save(encoded, "PPM")
        (folder / name).write_bytes(_HEAD + encoded.getvalue().removeprefix(b"P4\n"))
    return [folder / name for name in pictures]


def preview(pictures: Sequence[Image.Image], scale: int) -> Image.Image:
    """Every size, enlarged and labelled, in rows."""
    places = []
    x = y = right = bottom = _AIR
    for picture in pictures:
        width, height = max(picture.width * scale, 48), picture.height * scale
        if x + width > _SHEET_WIDTH:
            x, y = _AIR, bottom + _AIR // 2
        places.append((x, y))
        x += width + _AIR
        right, bottom = max(right, x), max(bottom, y + height + _AIR)
    sheet = Image.new("RGB", (right, bottom), (96, 100, 112))
    for picture, (x, y) in zip(pictures, places, strict=True):
        sheet.paste(tinted(picture, False, scale), (x, y))
        ImageDraw.Draw(sheet).text((x, y - 13), f"{picture.width} x {picture.height}", "white")
    return sheet
