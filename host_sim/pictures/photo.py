"""Reads a photograph as upright greys, and dithers it."""

import warnings
from pathlib import Path

from PIL import Image, ImageFilter, ImageOps, UnidentifiedImageError

from host_sim.errors import UserError

_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_ENOUGH = (800, 800)  # twice the largest panel; a JPEG decodes much sooner at a smaller size
_TOE = 20  # greys this near black or white become so, or they would be lone dots


def load(path: Path, background: int = 255) -> Image.Image:
    """Mode "L", with its contrast stretched, and the grey `background` where it was transparent."""
    if not path.is_file():
        raise UserError(f"There is no file {path}. Name a JPEG or PNG picture.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            file.draft(None, _ENOUGH)
            grey, alpha = _grey_and_alpha(ImageOps.exif_transpose(file))
    except Image.DecompressionBombError:
        raise UserError(f"{path} has too many pixels. Make it smaller first.") from None
    except UnidentifiedImageError:
        raise UserError(f"{path} is not a JPEG or PNG picture. Save it as one.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise UserError(f"{path} cannot be read: {error}. Save or copy it again.") from None
    canvas = Image.new("L", grey.size, background)
    canvas.paste(grey, mask=alpha)
    # Not a fraction of the pixels but their true range: thin lines on white are under 1%.
    return ImageOps.autocontrast(canvas)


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
    levels = [(level - _TOE) * 255 // (255 - 2 * _TOE) for level in range(256)]
    return small.point([min(255, max(0, level)) for level in levels]).convert("1")
