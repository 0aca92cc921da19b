"""The launcher's built-in icons, drawn as text in icons.txt."""

from pathlib import Path

from PIL import Image

from host_sim.assets.sheet import from_rows


def read() -> dict[str, Image.Image]:
    icons = {}
    for shelf in Path(__file__).with_name("icons.txt").read_text().split("\n\n"):
        for name, *rows in zip(*(line.split() for line in shelf.splitlines()), strict=True):
            icons[name] = from_rows(rows)
    return icons


def sheet(scale: int) -> list[Image.Image]:
    return [
        icon.resize((icon.width * scale, icon.height * scale), Image.Resampling.NEAREST)
        for icon in read().values()
    ]
