"""A panel's picture in the colours of its glass."""

from PIL import Image, ImageOps

Colour = tuple[int, int, int]


def colours(lit: bool) -> tuple[Colour, Colour]:
    """How black and white look on a panel that gives light, or else on e-ink."""
    return ((8, 10, 16), (205, 235, 255)) if lit else ((34, 34, 38), (226, 224, 214))


def tinted(picture: Image.Image, lit: bool, scale: int = 1) -> Image.Image:
    """A picture that has colours of its own keeps them."""
    large = picture.resize(
        (picture.width * scale, picture.height * scale), Image.Resampling.NEAREST
    )
    return large if large.mode == "RGB" else ImageOps.colorize(large.convert("L"), *colours(lit))


def scale_for(size: tuple[int, int], width: int, height: int) -> int:
    """The largest whole scale at which `size` fits, since any other would blur pixels."""
    return max(1, min(width // size[0], height // size[1]))
