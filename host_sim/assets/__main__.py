"""Writes every generated asset into the checkout."""

from pathlib import Path

import typer

from host_sim.assets import cards, fonts, icons, portrait
from host_sim.assets.sheet import encode

_ROOT = Path(__file__).parents[2]


def main(font_folder: Path = Path("/usr/share/fonts/X11/misc")) -> None:
    """Rebuild the fonts, icons, card faces and Billy's portrait."""
    sheets = {name: fonts.sheet(name, font_folder) for name in fonts.SOURCES}
    sheets |= {f"icons{scale}": icons.sheet(scale) for scale in (1, 2, 3)}
    sheets |= {f"cards{height}": cards.sheet(height, font_folder) for height in cards.DESIGNS}
    for name, glyphs in sheets.items():
        body = fonts.body(glyphs) if name in fonts.SOURCES else 0
        (_ROOT / "lib/snail/ui/sheets" / f"{name}.fnt").write_bytes(encode(glyphs, body))
    for size in portrait.SIZES:
        portrait.dithered(size).save(_ROOT / "apps/art" / f"billy-{size}.pbm")


if __name__ == "__main__":
    typer.run(main)
