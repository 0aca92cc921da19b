"""Paints Billy the dealer, who is nobody real."""

from collections.abc import Callable

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

SIZES = (52, 72, 94, 184)

_UNIT = 8  # he is drawn on a 100 x 100 field, at this many pixels to the unit
_Shape = Callable[[ImageDraw.ImageDraw], None]


def _scaled(numbers: tuple[float, ...]) -> list[float]:
    return [number * _UNIT for number in numbers]


def _oval(x: float, y: float, half_width: float, half_height: float) -> _Shape:
    box = _scaled((x - half_width, y - half_height, x + half_width, y + half_height))
    return lambda pen: pen.ellipse(box, 255)


def _polygon(*points: float) -> _Shape:
    return lambda pen: pen.polygon(_scaled(points), 255)


def _stroke(width: float, *points: float) -> _Shape:
    return lambda pen: pen.line(_scaled(points), 255, round(width * _UNIT), "curve")


def _mask(*shapes: _Shape, mirrored: bool = False, blur: float = 0) -> Image.Image:
    mask = Image.new("L", (100 * _UNIT, 100 * _UNIT))
    for shape in shapes:
        shape(ImageDraw.Draw(mask))
    if mirrored:
        mask = ImageChops.lighter(mask, ImageOps.mirror(mask))
    return mask.filter(ImageFilter.GaussianBlur(blur * _UNIT))


def paint() -> Image.Image:
    """The portrait in greys, lit from the left."""
    canvas = Image.new("L", (100 * _UNIT, 100 * _UNIT), 150)

    def outlined(grey: int, mask: Image.Image, edge: int = 0) -> Image.Image:
        grown = mask.filter(ImageFilter.GaussianBlur(_UNIT * 1.2)).point(lambda v: 255 * (v > 22))
        canvas.paste(edge, mask=grown)
        canvas.paste(grey, mask=mask)
        return mask

    def shade(grey: int, within: Image.Image, *shapes: _Shape, blur: float = 3) -> None:
        canvas.paste(grey, mask=ImageChops.multiply(within, _mask(*shapes, blur=blur)))

    canvas.paste(255, mask=_mask(_oval(50, 44, 54, 56), blur=7))

    shirt = outlined(255, _mask(_oval(50, 106, 44, 28)))
    shade(170, shirt, _oval(96, 100, 12, 20))
    shade(0, shirt, _polygon(20, 70, 34, 70, 45, 101, 22, 101), blur=0)
    shade(0, shirt, _polygon(80, 70, 66, 70, 55, 101, 78, 101), blur=0)

    outlined(235, _mask(_oval(25.5, 51, 3.5, 6), mirrored=True))
    face = outlined(255, _mask(_oval(50, 52, 23, 27)))
    shade(140, face, _oval(77, 58, 10, 30), _oval(50, 32, 30, 5), _oval(58, 83, 18, 4))
    shade(150, face, _stroke(3, 54, 48, 56, 57), blur=1)

    moustache = _oval(42, 62.5, 8.5, 3.6), _stroke(3, 40, 64.5, 34, 64, 31, 61, 31, 58)
    eye, brow = _oval(40, 48.5, 2.8, 3.3), _stroke(2.4, 34, 43, 39, 41, 45, 42)
    canvas.paste(0, mask=_mask(*moustache, eye, brow, _stroke(1.6, 45, 56, 50, 58), mirrored=True))
    canvas.paste(255, mask=_mask(_oval(39.2, 47.3, 0.8, 0.8), _oval(59.2, 47.3, 0.8, 0.8)))
    canvas.paste(0, mask=_mask(_stroke(1.8, 44, 70, 48, 71.5, 52, 71.5, 57, 69.5)))

    crown = ImageChops.subtract(_mask(_oval(50, 27, 24, 23)), _mask(_oval(50, 50, 60, 20)))
    hat = ImageChops.lighter(crown, _mask(_oval(50, 31, 35, 4.5)))
    canvas.paste(0, mask=hat)
    shade(170, hat, _stroke(3.5, 34, 19, 37, 13, 44, 9), blur=1.6)
    shade(255, crown, _stroke(2.2, 28, 25, 72, 25), blur=0)

    tie = _polygon(50, 87, 38, 81.5, 38, 93), _oval(50, 87, 2.8, 2.8)
    outlined(0, _mask(*tie, mirrored=True), edge=255)
    return canvas


def dithered(size: int) -> Image.Image:
    grey = paint().resize((size, size), Image.Resampling.LANCZOS)
    # Pure black and white keep edges clean: error diffusion would fray them.
    picture = ImageOps.autocontrast(grey).point(lambda v: (v - 50) * 255 // 170).convert("1")
    ImageDraw.Draw(picture).rectangle((0, 0, size - 1, size - 1), outline=0)
    return picture
