"""Reads a photograph as upright greys, and dithers it."""

import math
import struct
import warnings
import zlib
from pathlib import Path

from PIL import ExifTags, Image, ImageFile, ImageFilter, ImageOps, UnidentifiedImageError

from host_sim.errors import UserError
from host_sim.pictures.strips import strips

_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_ENOUGH = (800, 800)  # twice the largest panel; a JPEG decodes much sooner at a smaller size
_LONGEST_SIDE = 4096
_PIXELS_PER_STRIP = 500_000
_NEARLY_PURE = 20  # greys this near black or white become so, or they would be lone dots


def load(path: Path, background: int = 255, exact: bool = False) -> Image.Image:
    """Mode "L", with its contrast stretched, and the grey `background` where it was transparent.

    A large picture comes back smaller, unless `exact` is set; then a huge one is refused.
    """
    if not path.is_file():
        raise UserError(f"There is no file {path}. Name a JPEG or PNG picture.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if not exact:
                file.draft(None, _ENOUGH)
            elif max(file.size) > _LONGEST_SIDE:
                raise UserError(f"{path} is over {_LONGEST_SIDE} pixels long. Make it smaller.")
            grey = _greys(file, path, background)
            # A PNG's own getexif() would decode the whole picture again.
            orientation = Image.Image.getexif(file).get(ExifTags.Base.Orientation, 1)
    except Image.DecompressionBombError:
        raise UserError(f"{path} has too many pixels. Make it smaller first.") from None
    except UnidentifiedImageError:
        raise UserError(f"{path} is not a JPEG or PNG picture. Save it as one.") from None
    except (OSError, ValueError, SyntaxError, zlib.error, struct.error) as error:
        raise UserError(f"{path} cannot be read: {error}. Save or copy it again.") from None
    if orientation in range(2, 9):
        grey.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(grey, in_place=True)
    # The stretch goes by the darkest and lightest pixel, since thin lines may be under 1% of them.
    return ImageOps.autocontrast(grey)


def _greys(file: ImageFile.ImageFile, path: Path, background: int) -> Image.Image:
    """The picture on its background, reduced by a whole number to `_LONGEST_SIDE` at most."""
    factor = math.ceil(max(file.size) / _LONGEST_SIDE)
    rows = factor * max(1, _PIXELS_PER_STRIP // (file.width * factor))
    whole = Image.new("L", (math.ceil(file.width / factor), math.ceil(file.height / factor)))
    for number, strip in enumerate(strips(file, path, rows)):
        grey, alpha = _grey_and_alpha(strip)
        laid = Image.new("L", grey.size, background)
        laid.paste(grey, mask=alpha)
        whole.paste(laid.reduce(factor), (0, number * rows // factor))
    return whole


def _grey_and_alpha(photo: Image.Image) -> tuple[Image.Image, Image.Image]:
    if not photo.mode.startswith("I"):
        colour = photo.convert("RGBA")
        return colour.convert("L"), colour.getchannel("A")
    # Pillow's own conversion clips 16 bits at 255, which turns a picture white.
    deep = photo.convert("I")
    clear = photo.info.get("transparency")
    grey = deep.point([level >> 8 for level in range(65536)], "L")
    return grey, deep.point([255 * (level != clear) for level in range(65536)], "L")


def one_bit(grey: Image.Image, size: tuple[int, int], dither: bool = True) -> Image.Image:
    small = grey.resize(size, Image.Resampling.LANCZOS)
    if not dither:
        return ImageOps.autocontrast(small).convert("1", dither=Image.Dither.NONE)
    # Dithering drowns fine detail, so edges and local contrast are raised first.
    small = small.filter(ImageFilter.UnsharpMask(max(size) / 8, 40, 0))
    small = small.filter(ImageFilter.UnsharpMask(1, 120, 0))
    levels = [(level - _NEARLY_PURE) * 255 // (255 - 2 * _NEARLY_PURE) for level in range(256)]
    return small.point([min(255, max(0, level)) for level in levels]).convert("1")
