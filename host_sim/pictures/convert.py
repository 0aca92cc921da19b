"""Chooses how a picture is scaled: smoothly, by whole numbers, or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PIL import Image

from host_sim.errors import UserError
from host_sim.pictures import photo, pixel_art, sizes, sprites


@dataclass
class Converter:
    grey: Image.Image
    is_pixel_art: bool | None
    dither: bool | None
    """For both, None leaves the choice to the kind of picture."""
    notes: list[str] = field(default_factory=list)
    """What the user should know about the choices that were made."""

    def for_screens(self, panels: Sequence[str]) -> list[Image.Image]:
        art = self._art()
        if art is None:
            return self._smooth(sizes.for_screens(self.grey.size, panels), dither=True)
        pictures = self._whole(art, sizes.multiples_for_screens(art.size, panels))
        if too_small := sizes.too_small_for(art.size, panels):
            self.notes.append(
                f"That is too large for {', '.join(too_small)}, where it is shrunk and loses "
                "detail. A QR code will not scan there."
            )
            shrunk = sizes.for_screens(art.size, too_small)
            pictures = self._smooth(shrunk, dither=False) + pictures
        return pictures

    def for_icons(self) -> list[Image.Image]:
        art = self._art()
        pictures = self._whole(art, sizes.multiples_for_icons(art.size)) if art else []
        wanted = sizes.for_icons(self.grey.size)
        if art and pictures:
            wanted = [size for size in wanted if max(size) < max(art.size)]
        if art and wanted:
            self.notes.append("The icons that are smaller than that are shrunk and lose detail.")
        return self._smooth(wanted, dither=False) + pictures

    def for_sprites(self, columns: int, rows: int) -> list[Image.Image]:
        """The frames pixel for pixel, or square for pixel if the sheet was drawn enlarged."""
        sheet = self.grey
        art = None if self.is_pixel_art is False else pixel_art.recognise(sheet)
        if art and art is not sheet and sprites.divides(art, columns, rows):
            self.notes.append(
                f"The sheet is enlarged pixel art of {art.width} x {art.height}, and is cut at "
                "that size. --no-pixel-art keeps the size that it has."
            )
            sheet = art
        frames = sprites.cut(pixel_art.one_bit(sheet, sheet.size, bool(self.dither)), columns, rows)
        if all(frame.getbbox() is None or frame.histogram()[0] == 0 for frame in frames):
            self.notes.append("Every frame is blank. For a light sprite, add --invert.")
        return frames

    def _art(self) -> Image.Image | None:
        art = None if self.is_pixel_art is False else pixel_art.recognise(self.grey)
        if art is None and self.is_pixel_art:
            art = self.grey
            if max(art.size) > sprites.LONGEST_SIDE:
                raise UserError(
                    "No grid of squares was found, and no panel can show the picture pixel for "
                    "pixel. Save it at its own size as a PNG, or leave out --pixel-art."
                )
        if art:
            self.notes.append(
                f"It is pixel art of {art.width} x {art.height}, so it is scaled by whole numbers."
            )
        return art

    def _smooth(self, wanted: list[sizes.Size], dither: bool) -> list[Image.Image]:
        dither = dither if self.dither is None else self.dither
        return [photo.one_bit(self.grey, size, dither) for size in wanted]

    def _whole(self, art: Image.Image, wanted: list[sizes.Size]) -> list[Image.Image]:
        return [pixel_art.one_bit(art, size, bool(self.dither)) for size in wanted]
