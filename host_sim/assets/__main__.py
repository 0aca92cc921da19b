"""Writes every generated asset into the checkout."""

from pathlib import Path

import typer

from host_sim.assets import book_faces, cards, fonts, icons, portrait, skies
from host_sim.assets.sheet import encode

_ROOT = Path(__file__).parents[2]


def _write(name: str, sheet: bytes) -> None:
    (_ROOT / "lib/snail/ui/sheets" / f"{name}.fnt").write_bytes(sheet)


def main(font_folder: Path = Path("/usr/share/fonts")) -> None:
    """Rebuild the fonts, icons, card faces, Billy's portrait and Weather's skies."""
    for name in fonts.SOURCES:
        glyphs = fonts.sheet(name, font_folder)
        # The largest font is mostly used for digits.
        quick = fonts.CHARACTERS.index(":") + 1 if name == "32x64" else fonts.ENGLISH
        _write(name, encode(glyphs, fonts.body(glyphs), quick))
    for height in book_faces.HEIGHTS:
        _write(f"book{height}", encode(book_faces.sheet(height, font_folder)))
    for scale in 1, 2, 3:
        glyphs = icons.sheet(scale)
        _write(f"icons{scale}", encode(glyphs, quick=len(glyphs)))
    for height in cards.DESIGNS:
        glyphs = cards.sheet(height, font_folder)
        _write(f"cards{height}", encode(glyphs))
    for size in portrait.SIZES:
        portrait.dithered(size).save(_ROOT / "apps/art" / f"billy-{size}.pbm")
    skies.sheet().save(_ROOT / "apps/art/skies.pbm")


if __name__ == "__main__":
    typer.run(main)
